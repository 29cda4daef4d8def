# Upstream LLVM under its plain names.
family: llvm
device: nvptx
untried: true
compilers: {c: clang, c++: clang++, fortran: flang}
models:
  openmp: [-fopenmp]
path: [$prefix/bin]
on_path:
  version: ">=15" # for --offload-arch
  # Most machines have a clang, and few mean it for offloading.
  only_with: [flang]
runtimes: [libomp-6, libomp-11, libomp-14, libomp-20, libgomp-12, glibc-2.28]

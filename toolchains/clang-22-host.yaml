family: llvm
device: host
compilers: {c: clang-22, c++: clang++-22}
models:
  openmp: [-fopenmp, -fopenmp-targets=x86_64-pc-linux-gnu]
on_path:
  version: "22"
  also_as: {c: clang, c++: clang++}
path: [$prefix/bin]
setup:
  debian: bookworm
  packages:
    [clang-22, clang-tools-22, lld-22, libomp-22-dev, liboffload-22-dev, llvm-22,
     libc6-dev, libstdc++-12-dev, binutils]
  flags: [--sysroot=$root]
runtimes: [libomp-6, libomp-11, libomp-14, libomp-20, libgomp-12, glibc-2.28]
variables:
  allow_undefined_on_device: -Xoffload-linker -zundefs

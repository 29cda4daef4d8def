family: llvm
device: host
compilers: {c: clang-14, c++: clang++-14}
models:
  openmp: [-fopenmp, -fopenmp-targets=x86_64-pc-linux-gnu]
on_path:
  version: "14"
  also_as: {c: clang, c++: clang++}
path: [$prefix/bin]
setup:
  debian: bookworm
  packages:
    [clang-14, clang-tools-14, lld-14, libomp-14-dev, libc6-dev, libstdc++-12-dev, binutils]
  flags: [--sysroot=$root]
runtimes: [libomp-6, libomp-11, libomp-14, libomp-20, libgomp-12, glibc-2.28]

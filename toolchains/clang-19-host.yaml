family: llvm
device: host
compilers: {c: clang-19, c++: clang++-19}
models:
  openmp: [-fopenmp, -fopenmp-targets=x86_64-pc-linux-gnu]
on_path:
  version: "19"
  also_as: {c: clang, c++: clang++}
path: [$prefix/bin]
setup:
  debian: bookworm
  packages:
    [clang-19, clang-tools-19, lld-19, libomp-19-dev, rocm-device-libs,
     libc6-dev, libstdc++-12-dev, binutils]
  flags: [--sysroot=$root]
runtimes: [libomp-6, libomp-11, libomp-14, libomp-20, libgomp-12, glibc-2.28]
variables:
  allow_undefined_on_device: -Xoffload-linker -Wl,-z,undefs

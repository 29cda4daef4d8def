family: gcc
device: nvptx
compilers: {c: gcc-13, c++: g++-13, fortran: gfortran-13}
models:
  openmp: [-fopenmp, -foffload=nvptx-none]
  openacc: [-fopenacc, -foffload=nvptx-none]
on_path:
  version: "13"
  also_as: {c: gcc, c++: g++, fortran: gfortran}
setup:
  debian: trixie
  packages:
    [gcc-13-offload-nvptx, gcc-13, g++-13, gfortran-13, libc6-dev, binutils, binutils-gold, lld]
  flags: [--sysroot=$root]
runtimes: [libgomp-9, libgomp-12, libomp-14]

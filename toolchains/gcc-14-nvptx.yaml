family: gcc
device: nvptx
compilers: {c: gcc-14, c++: g++-14, fortran: gfortran-14}
models:
  openmp: [-fopenmp, -foffload=nvptx-none]
  openacc: [-fopenacc, -foffload=nvptx-none]
on_path:
  version: "14"
  also_as: {c: gcc, c++: g++, fortran: gfortran}
setup:
  debian: trixie
  packages:
    [gcc-14-offload-nvptx, gcc-14, g++-14, gfortran-14, libc6-dev, binutils, binutils-gold, lld]
  flags: [--sysroot=$root]
runtimes: [libgomp-9, libgomp-12, libomp-14]

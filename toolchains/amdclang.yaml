# The LLVM of AMD's ROCm. It takes the flags and the expectations of upstream's.
family: llvm
device: amdgcn
untried: true
compilers: {c: amdclang, c++: amdclang++, fortran: amdflang}
models:
  openmp: [-fopenmp]
path: [$prefix/bin]

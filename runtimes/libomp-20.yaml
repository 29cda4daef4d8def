title: conda-forge's libomp 20
setup:
  conda: [llvm-openmp=20.1]

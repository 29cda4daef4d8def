title: GCC's program finds a libgomp.so.1 that is really LLVM's libomp
requires: {family: gcc}
references: [https://github.com/OpenMathLib/OpenBLAS/issues/2197]
axes:
  model: [openmp, openacc]
  libgomp:
    own: []
    libomp: $cell_dir
build:
  - program: app
    sources: [main.c]
  # LLVM's own library folder can have this alias.
  - command: [cp, "${libomp-14}/alone/lib/libomp.so", libgomp.so.1]
run:
  env: {LD_LIBRARY_PATH: $libgomp}

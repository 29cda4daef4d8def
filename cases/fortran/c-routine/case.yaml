title: A Fortran kernel calls a device routine that is written in C
tags: [smoke]
axes:
  model: [openmp, openacc]
  directive:
    both: -DIN_C
    fortran-only: []
build:
  - program: app
    sources: [twice.c, main.F90]
    compile_flags: [$directive]

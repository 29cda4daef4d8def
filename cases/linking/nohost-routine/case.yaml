title: A kernel calls a routine that is declared to have no host version
axes:
  model: [openmp, openacc]
  versions:
    both: -DOMP_CLAUSE= -DACC_CLAUSE=
    device-only: -DOMP_CLAUSE=device_type(nohost) -DACC_CLAUSE=nohost
build:
  - program: app
    sources: [main.c]
    compile_flags: [$versions]

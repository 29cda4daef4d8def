title: A kernel calls MPI, as can happen unnoticed inside a timer or an error macro
axes:
  model: [openmp, openacc]
  timer:
    outside: []
    inside: -DINSIDE
build:
  - program: app
    sources: [main.c]
    compile_flags: [$mpi_compile_flags, $timer]
    link_flags: [$mpi_link_flags, "-Wl,--allow-shlib-undefined"]
run:
  launcher: [$mpirun, -n, "1"]

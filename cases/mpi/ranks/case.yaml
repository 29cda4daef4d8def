title: Each rank offloads, and the ranks add up their results
tags: [smoke]
axes:
  model: [openmp, openacc]
  ranks: ["1", "2"]
build:
  - program: app
    sources: [main.c]
    compile_flags: [$mpi_compile_flags]
    # A compiler with a --sysroot cannot see the libraries that the host's MPI itself needs.
    link_flags: [$mpi_link_flags, "-Wl,--allow-shlib-undefined"]
run:
  launcher: [$mpirun, -n, $ranks]
  command: [$app, $ranks]

title: Ranks exchange a buffer whose current contents are on the device
axes:
  model: [openmp, openacc]
  buffer:
    updated: -DUPDATE
    stale: []
build:
  - program: app
    sources: [main.c]
    compile_flags: [$mpi_compile_flags, $buffer]
    link_flags: [$mpi_link_flags, "-Wl,--allow-shlib-undefined"]
run:
  launcher: [$mpirun, -n, "2"]

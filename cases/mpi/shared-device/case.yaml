title: Two ranks on a node with several devices each assume that they have a device to themselves
model: openmp
# A program is shown one GPU only, and LLVM's host plugin has four devices.
requires: {device: host}
axes:
  chosen:
    by-rank: -DCHOOSE
    default: []
build:
  - program: app
    sources: [main.c]
    compile_flags: [$mpi_compile_flags, $chosen]
    link_flags: [$mpi_link_flags, "-Wl,--allow-shlib-undefined"]
run:
  launcher: [$mpirun, -n, "2"]

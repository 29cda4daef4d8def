title: An object with a kernel reaches the link through a linker script
model: openmp
axes:
  given:
    directly: solver.o
    by-script: solver.ld
build:
  - library: solver
    kind: object
    sources: [solver.c]
  - command: [cp, $solver, solver.o]
  - command: [$cc, $offload_flags, -I$support_dir, main.c, $given, -o, app]
    stage: link
run:
  command: [$cell_dir/app]
  kernels: 2

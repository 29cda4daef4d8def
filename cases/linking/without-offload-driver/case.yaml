title: clang's objects are linked as if they had no device code
model: openmp
requires: {family: llvm}
axes:
  linked_with:
    offload-flags: $offload_flags
    fopenmp: -fopenmp
    # What the first error tempts one to do.
    libraries: -fopenmp -L$runtime_dir -lomptarget
build:
  - library: solver
    kind: object
    sources: [solver.c]
  - command: [$cc, -I$support_dir, -c, main.c]
  - command: [$cc, main.o, $solver, $linked_with, -o, app]
    stage: link
run:
  command: [$cell_dir/app]

title: A device variable's object is linked into both a program and its shared library
model: openmp
axes:
  solver_in: [object, shared]
build:
  - library: gain
    kind: object
    sources: [gain.c]
    compile_flags: [-fPIC]
  - library: solver
    kind: $solver_in
    sources: [solver.c]
    link_flags: [$gain]
  - program: app
    sources: [main.c]
    libraries: [gain, solver]
run:
  kernels: 2

title: The OpenMP runtime is to be linked statically
model: openmp
requires: {family: llvm}
axes:
  static:
    nothing: []
    program: -static
    runtime: -static-openmp
build:
  - program: app
    sources: [main.c]
    link_flags: [$static]

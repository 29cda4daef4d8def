title: One program has both OpenACC and OpenMP kernels
model: openacc
axes:
  openmp_in:
    # The cure, and the control: a shared library has a device link of its own.
    shared: {value: shared}
    object: {value: object, link_flags: -fopenmp}
build:
  - library: solver
    kind: $openmp_in
    model: openmp
    sources: [solver.c]
  - program: app
    sources: [main.c]
    libraries: [solver]
    link_flags: ["${openmp_in.link_flags}"]
run:
  kernels: 2

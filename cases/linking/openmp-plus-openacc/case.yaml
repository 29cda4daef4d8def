title: One program has both OpenACC and OpenMP kernels
model: openacc
axes:
  # The cure, and the control: a shared library has a device link of its own.
  openmp_in: [shared, object]
build:
  - library: solver
    kind: $openmp_in
    model: openmp
    sources: [solver.c]
  - program: app
    sources: [main.c]
    libraries: [solver]
    link_flags: [-fopenmp]
run:
  kernels: 2

title: One file is compiled with OpenMP and no device, and linked into a program that offloads
model: openmp
# GCC's objects always carry their kernels, and the link decides.
requires: {family: llvm}
axes:
  file:
    offload: {model: openmp}
    host: {model: none, flags: -fopenmp}
    # The safeguard: clang then refuses to compile a kernel for the host alone.
    checked: {model: none, flags: -fopenmp -fopenmp-offload-mandatory, requires: {version: ">14"}}
build:
  - library: solver
    kind: object
    model: ${file.model}
    sources: [solver.c]
    compile_flags: ["${file.flags}"]
  - program: app
    sources: [main.c]
    libraries: [solver]
run:
  kernels: 2

title: A program and its shared library each link their own copy of the runtime's device settings
model: openmp
requires: {family: gcc}
axes:
  # The cure, and the control: a static library shares the program's image.
  link: [static, shared]
  library_uses:
    parallel-for: -DCONSTRUCT=parallel
    teams: {value: ["-DCONSTRUCT=teams distribute parallel"]}
    omp-routine: {value: [-DCONSTRUCT=parallel, -DASKS]}
exclude:
  - {link: static, library_uses: omp-routine}
build:
  - library: solver
    kind: $link
    sources: [solver.c]
    compile_flags: [$library_uses]
  - program: app
    sources: [main.c]
    libraries: [solver]
run:
  kernels: 2

title: A 'requires' directive is in the program, and not in a module of the same file
model: openmp
axes:
  required_in:
    neither: []
    program: -DIN_PROGRAM
build:
  - program: app
    sources: [main.F90]
    compile_flags: [$required_in]
run:
  kernels: 2

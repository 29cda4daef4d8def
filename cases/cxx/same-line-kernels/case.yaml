title: One function includes a file with a kernel twice, as hand-made templates do
model: openmp
axes:
  second_use:
    other-function: -DSPLIT
    same-function: []
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$second_use]
run:
  kernels: 2

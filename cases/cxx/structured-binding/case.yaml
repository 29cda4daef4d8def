title: A kernel uses a structured binding from outside it
model: openmp
axes:
  name:
    variable: []
    binding: -DBINDING
build:
  - program: app
    sources: [main.cc]
    compile_flags: [-std=c++20, $name]

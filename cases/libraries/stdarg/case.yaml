title: A device routine takes a variable number of arguments
model: openmp
axes:
  arguments:
    fixed: []
    variadic: -DVARIADIC
build:
  - program: app
    sources: [main.c]
    compile_flags: [$arguments]

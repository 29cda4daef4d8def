title: A routine is declared for the device where it is called, but not where it is defined
axes:
  model: [openmp, openacc]
  definition:
    marked: -DMARKED
    unmarked: []
build:
  - program: app
    sources: [main.c, halve.c]
    compile_flags: [$definition]

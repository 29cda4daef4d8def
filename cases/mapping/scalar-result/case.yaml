title: A kernel stores its result in a scalar that no clause names
axes:
  model: [openmp, openacc]
  scalar:
    mapped: -DMAPPED
    unnamed: []
build:
  - program: app
    sources: [main.c]
    compile_flags: [$scalar]

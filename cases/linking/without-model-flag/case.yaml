title: The link line lacks -fopenmp or -fopenacc, with or without -lgomp in its place
requires: {family: gcc}
references:
  - https://github.com/xcompact3d/x3d2/pull/351
  - https://github.com/OpenACC/openacc-best-practices-guide/issues/17
axes:
  model: [openmp, openacc]
  # A later -fno-MODEL takes the flag away, and leaves the device and its architecture chosen.
  linked_with:
    flag: []
    nothing: -fno-$model
    libgomp: -fno-$model -lgomp
build:
  - program: app
    sources: [main.c]
    link_flags: [$linked_with]

title: A kernel calls a device routine that is in a library
axes:
  model: [openmp, openacc]
  link: [object, static, shared]
build:
  - library: halve
    kind: $link
    sources: [halve.c]
  - program: app
    sources: [main.c]
    libraries: [halve]

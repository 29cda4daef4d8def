title: An array is named in two 'enter data' directives and only one 'exit data'
axes:
  model: [openmp, openacc]
  entries: ["1", "2"]
build:
  - program: app
    sources: [main.c]
run:
  command: [$app, $entries]

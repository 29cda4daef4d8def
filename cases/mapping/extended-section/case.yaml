title: A kernel maps more of an array than is already on the device
tags: [smoke]
axes:
  model: [openmp, openacc]
  entered: {whole: "16", half: "8"}
build:
  - program: app
    sources: [main.c]
run:
  command: [$app, $entered]

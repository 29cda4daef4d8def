title: An array enters the device twice and leaves it once
axes:
  model: [openmp, openacc]
  entries: ["1", "2"]
build:
  - program: app
    sources: [main.c]
run:
  command: [$app, $entries]

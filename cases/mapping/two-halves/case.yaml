title: An array is mapped in two separate halves, and a kernel uses all of it
references:
  - https://github.com/ROCm/aomp/issues/177
axes:
  model: [openmp, openacc]
  entered: [whole, halves]
build:
  - program: app
    sources: [main.c]
    flags: [-O2]
run:
  command: [$app, $entered]

title: One member of a struct is on the device, and a kernel maps another beside it
references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/908]
axes:
  model: [openmp, openacc]
  members: [together, one-first]
build:
  - program: app
    sources: [main.c]
run:
  command: [$app, $members]

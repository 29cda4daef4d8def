title: Each rank uses its rank number as its device number, and there is one more rank than devices
model: openmp
axes:
  number:
    wrapped: -DWRAP
    rank: []
  ranks:
    # A program is shown one GPU, and LLVM's host plugin has four devices.
    "2": {value: "2", requires: {device: [nvptx, amdgcn]}}
    "5": {value: "5", requires: {device: host}}
build:
  - program: app
    sources: [main.c]
    compile_flags: [$number]
run:
  launcher: [$mpirun, -n, $ranks]

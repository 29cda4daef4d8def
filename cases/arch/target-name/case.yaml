title: The build names the offload target in a way that the compiler does not know
model: openmp
axes:
  name:
    own: []
    llvm-triple: {value: -foffload=nvptx64-nvidia-cuda, requires: {family: gcc}}
    vendor: {value: -fopenmp-targets=nvidia, requires: {family: llvm}}
build:
  - program: app
    sources: [main.c]
    compile_flags: [$name]

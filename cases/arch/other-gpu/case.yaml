title: The program is built for a different GPU from the one in the node
model: openmp
requires: {family: llvm, device: [nvptx, amdgcn]}
axes:
  built_for:
    this: []
    sm_52:
      value: --no-offload-arch=all --offload-arch=sm_52 --cuda-path=${cuda-12}
      requires: {device: nvptx}
    gfx803: {value: --no-offload-arch=all --offload-arch=gfx803, requires: {device: amdgcn}}
  offload: {default: [], mandatory: mandatory}
exclude:
  - {built_for: this, offload: mandatory}
build:
  - program: app
    sources: [main.c]
    flags: [$built_for]
run:
  env: {OMP_TARGET_OFFLOAD: $offload}
  needs_device: true # with none, mandatory offload fails whatever the program was built for

title: The build names a GPU that is newer than the compiler
model: openmp
tags: [smoke]
requires: {device: [nvptx, amdgcn]}
axes:
  arch:
    own: []
    gcc-sm_90:
      value: -foffload-options=nvptx-none=-march=sm_90
      requires: {family: gcc, device: nvptx, version: "<15"}
    gcc-gfx942:
      value: -foffload-options=amdgcn-amdhsa=-march=gfx942
      requires: {family: gcc, device: amdgcn, version: "<15"}
    clang-sm_120: {value: --offload-arch=sm_120, requires: {family: llvm, device: nvptx, version: "<20"}}
    clang-gfx950: {value: --offload-arch=gfx950, requires: {family: llvm, device: amdgcn, version: "<20"}}
build:
  - program: app
    sources: [main.c]
    flags: [$arch]

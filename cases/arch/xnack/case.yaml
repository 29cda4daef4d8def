title: The build asks for an XNACK mode that does not fit the AMD architecture
model: openmp
requires: {device: amdgcn}
axes:
  xnack:
    default: []
    gcc-unsupported:
      value: [-foffload-options=amdgcn-amdhsa=-march=gfx1030, -foffload-options=amdgcn-amdhsa=-mxnack=on]
      requires: {family: gcc, version: ">=14"}
    clang-unsupported: {value: "--offload-arch=gfx1030:xnack+", requires: {family: llvm}}
    clang-both: {value: "--offload-arch=gfx908 --offload-arch=gfx908:xnack+", requires: {family: llvm}}
build:
  - program: app
    sources: [main.c]
    flags: [$xnack]

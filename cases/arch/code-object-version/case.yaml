title: A build for an old ROCm asks for a code object version that clang has dropped
model: openmp
requires: {family: llvm, device: amdgcn}
axes:
  code_object: {default: [], "3": -mcode-object-version=3}
build:
  - program: app
    sources: [main.c]
    flags: [$code_object]

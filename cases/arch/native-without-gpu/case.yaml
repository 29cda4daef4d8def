title: The compiler is to detect the GPU, on a login node that has none
model: openmp
requires: {family: llvm, device: [nvptx, amdgcn]}
axes:
  arch:
    named: []
    native: --no-offload-arch=all --offload-arch=native
    nvidia-native:
      value: -fopenmp-targets=nvptx64-nvidia-cuda --no-offload-arch=all --offload-arch=native
      requires: {device: nvptx}
build:
  - program: app
    sources: [main.c]
    flags: [$arch]
    env: {CUDA_VISIBLE_DEVICES: "-1", ROCR_VISIBLE_DEVICES: "-1"}

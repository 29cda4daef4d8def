title: The build asks for an architecture that the CUDA toolkit has dropped
model: openmp
requires: {device: nvptx}
axes:
  arch:
    own: []
    # GCC's PTX also runs on later GPUs. clang adds an image, and keeps the one for this GPU.
    gcc-sm_35: {value: -foffload-options=nvptx-none=-misa=sm_35, requires: {family: gcc}}
    gcc-sm_70: {value: -foffload-options=nvptx-none=-misa=sm_70, requires: {family: gcc}}
    clang-sm_35: {value: --offload-arch=sm_35, requires: {family: llvm}}
    clang-sm_70: {value: --offload-arch=sm_70, requires: {family: llvm}}
build:
  - program: app
    sources: [main.c]
    flags: [$arch]

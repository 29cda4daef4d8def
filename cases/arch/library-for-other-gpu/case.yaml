title: A static library with a device routine was built for another GPU than the program
model: openmp
requires: {family: llvm, device: [nvptx, amdgcn]}
axes:
  built_for:
    same: []
    sm_87: {value: --no-offload-arch=all --offload-arch=sm_87, requires: {device: nvptx}}
    gfx803: {value: --no-offload-arch=all --offload-arch=gfx803, requires: {device: amdgcn}}
    # The cure: one library can hold code for several GPUs.
    also-sm_87: {value: --offload-arch=sm_87, requires: {device: nvptx}}
    also-gfx803: {value: --offload-arch=gfx803, requires: {device: amdgcn}}
build:
  - library: twice
    sources: [twice.c]
    compile_flags: [$built_for]
  - program: app
    sources: [main.c]
    libraries: [twice]

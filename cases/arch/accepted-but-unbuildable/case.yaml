title: GCC accepts an AMD architecture that its libraries or its assembler lack
model: openmp
requires: {family: gcc, device: amdgcn}
axes:
  arch:
    own: $device_arch
    gfx908: {value: gfx908, requires: {version: "12"}}
    fiji: {value: fiji, requires: {version: "14"}}
build:
  # The flags are spelled out, since a second -march does not wholly replace the first.
  - program: app
    model: none
    sources: [main.c]
    flags: [-fopenmp, -foffload=amdgcn-amdhsa, -foffload-options=amdgcn-amdhsa=-march=$arch]

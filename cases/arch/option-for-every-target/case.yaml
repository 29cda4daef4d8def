title: An option for one vendor's GPUs is passed in -foffload-options without naming the target
model: openmp
requires: {family: gcc, device: [nvptx, amdgcn]}
axes:
  option:
    # The cure: an option with a target's name is ignored by the others.
    named-amd: {value: -foffload-options=amdgcn-amdhsa=-mstack-size=64000, requires: {device: nvptx}}
    named-nvidia: {value: -foffload-options=nvptx-none=-mptx=7.0, requires: {device: amdgcn}}
    bare-amd: {value: -foffload-options=-mstack-size=64000, requires: {device: nvptx}}
    bare-nvidia: {value: -foffload-options=-mptx=7.0, requires: {device: amdgcn}}
build:
  - program: app
    sources: [main.c]
    link_flags: [$option]

title: The build asks for an old PTX version to suit an old driver, but the architecture needs a later one
model: openmp
requires: {family: gcc, device: nvptx}
axes:
  ptx:
    own: []
    "3.1": -foffload-options=nvptx-none=-mptx=3.1
build:
  - program: app
    sources: [main.c]
    link_flags: [$ptx]

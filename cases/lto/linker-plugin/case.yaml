title: The link runs without the linker's LTO plugin, which GCC needs to build device code
model: openmp
requires: {family: gcc}
axes:
  link:
    default: []
    no-plugin: -fno-use-linker-plugin
build:
  - program: app
    sources: [main.c]
    link_flags: [$link]

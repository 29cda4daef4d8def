title: -foffload-lto is given to the compilation, and not to the link
model: openmp
requires: {family: llvm, version: ">=15"}
axes:
  link:
    lto: -foffload-lto
    plain: []
build:
  - program: app
    sources: [main.c]
    compile_flags: [-foffload-lto]
    link_flags: [$link]

title: Device code is built with ThinLTO
model: openmp
requires: {family: llvm, version: ">=15"}
axes:
  lto:
    full: -foffload-lto=full
    thin: -foffload-lto=thin
build:
  - program: app
    sources: [main.c]
    flags: [-O2, $lto]

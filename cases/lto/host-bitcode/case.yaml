title: Objects are compiled with -flto, and linked without it
model: openmp
requires: {family: llvm} # GCC's linker plugin finds LTO objects by itself
axes:
  link:
    lto: -flto
    plain: []
build:
  - program: app
    sources: [main.c]
    compile_flags: [-flto]
    link_flags: [$link]

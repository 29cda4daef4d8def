title: A kernel calls a function of <complex.h>
model: openmp
requires: {family: llvm} # GCC's device libm has them all; see libraries/libm
axes:
  exponential:
    by-parts: {value: -DBY_PARTS, source: main.c}
    cexp: {value: [], source: main.c}
    std-exp: {value: [], source: main.cc}
build:
  - program: app
    sources: ["${exponential.source}"]
    compile_flags: [$exponential]
    link_flags: [-lm]

title: A kernel constructs an object whose constructor is not inlined
model: openmp
tags: [smoke]
axes:
  constructor:
    inlined: -O2 -DIN_CLASS
    unoptimised: -O0 -DIN_CLASS
    out-of-class: -O2
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$constructor]

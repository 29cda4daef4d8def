title: A kernel makes a virtual call on an object that it built itself
model: openmp
axes:
  classes:
    in-function: {value: [-DDECLARED, -DIN_FUNCTION]}
    declared: -DDECLARED
    implicit: []
    not-devirtualised: {value: -fno-devirtualize, requires: {family: gcc}}
build:
  - program: app
    sources: [main.cc]
    flags: [-O2, $classes]

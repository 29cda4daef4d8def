title: The optimisation level is given to the link as well, as build systems do
model: openmp
axes:
  opt: [-O2, -O0]
  given_to:
    compile: []
    compile-and-link: $opt
build:
  - program: app
    sources: [main.c]
    compile_flags: [$opt]
    link_flags: [$given_to]

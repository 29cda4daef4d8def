title: A program and its library each have a kernel, and are linked with each linker in turn
tags: [smoke]
axes:
  model: [openmp, openacc]
  link:
    object: {value: object, main: main.c}
    static: {value: static, main: main.c}
    shared: {value: shared, main: main.c}
    dlopen: {value: dlopen, main: loader.c, argument: $solver}
  linker:
    bfd: -fuse-ld=bfd
    gold: {value: -fuse-ld=gold, requires: {tools: gold}}
    lld: {value: -fuse-ld=lld, requires: {tools: lld}}
build:
  - library: solver
    kind: $link
    sources: [solver.c]
    link_flags: [$linker]
  - program: app
    sources: ["${link.main}"]
    libraries: [solver]
    link_flags: [$linker, -ldl]
run:
  command: [$app, "${link.argument}"]
  kernels: 2

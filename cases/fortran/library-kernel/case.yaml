title: A Fortran module's kernel is in a library, and the link leaves the device image out
tags: [founding]
axes:
  model: [openacc, openmp]
  link: [static, shared]
  linked_with:
    bfd: {both: -fuse-ld=bfd}
    lld: {both: -fuse-ld=lld, requires: {tools: lld}}
    # The cure for those who chose lld for its speed: gold runs GCC's linker plugin.
    gold: {both: -fuse-ld=gold, requires: {tools: gold}}
    no-image: {library: -foffload=disable, requires: {family: gcc}}
  launch:
    direct: []
    mpirun: [$mpirun, -n, "2"]
exclude:
  - {link: static, linked_with: no-image}
build:
  - library: solver
    kind: $link
    sources: [solver.F90]
    link_flags: ["${linked_with.both}", "${linked_with.library}"]
  - program: app
    sources: [main.F90]
    libraries: [solver]
    link_flags: ["${linked_with.both}"]
run:
  launcher: [$launch]
  kernels: 2

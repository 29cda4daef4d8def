title: An archive is named twice on the link line, as cyclic dependencies make it
model: openmp
axes:
  listed:
    as-object: {value: $solver, kind: object}
    twice: {value: $solver $solver, kind: static}
    # The cure for a cycle.
    in-a-group: {value: "-Wl,--start-group $solver -Wl,--end-group", kind: static}
build:
  - library: solver
    kind: ${listed.kind}
    sources: [solver.c]
  - program: app
    sources: [main.c]
    link_flags: [$listed]
run:
  kernels: 2

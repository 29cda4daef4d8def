title: A kernel reads a global whose definition was compiled for the host only
model: openmp
tags: [founding]
axes:
  defined_in:
    device-object: {kind: object, model: openmp}
    device-archive: {kind: static, model: openmp}
    host-archive: {kind: static, model: none}
    host-object: {kind: object, model: none}
  undefined:
    default: []
    z-defs: -Wl,-z,defs
    z-undefs: $allow_undefined_on_device
build:
  - library: table
    kind: ${defined_in.kind}
    model: ${defined_in.model}
    sources: [table.c]
    compile_flags: [-fPIC]
  - program: app
    sources: [main.c]
    libraries: [table]
    link_flags: [$undefined]

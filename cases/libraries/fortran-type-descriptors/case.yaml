title: SELECT TYPE in a device routine needs the runtime's type descriptors
model: openmp
axes:
  argument:
    type: []
    select-type: -DPOLYMORPHIC
build:
  - program: app
    sources: [shapes.F90, main.F90]
    compile_flags: [$argument]

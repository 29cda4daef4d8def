title: A device routine reads a variable in a COMMON block
axes:
  model: [openmp, openacc]
  declared:
    block: -DDECLARED=/state/
    member: -DDECLARED=gain
    nothing: []
exclude:
  - {model: openacc, declared: [member, nothing]}
build:
  - program: app
    sources: [main.F90]
    compile_flags: [$declared]

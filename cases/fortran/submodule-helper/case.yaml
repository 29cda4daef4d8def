title: A submodule's device routine calls a helper that has no directive
axes:
  model: [openmp, openacc]
  helper:
    marked: -DIN_PARENT -DMARKED
    in-parent: -DIN_PARENT
    in-submodule: []
build:
  - program: app
    sources: [solver.F90, body.F90, main.F90]
    compile_flags: [$helper]

title: A device routine indexes a constant array from another file's module
axes:
  model: [openmp, openacc]
  constant:
    local: []
    module: -DFROM_MODULE
build:
  - program: app
    sources: [constants.F90, main.F90]
    compile_flags: [$constant]

title: A device routine in a library reads its module's variable
axes:
  model: [openacc, openmp]
  variable:
    declared: -DDECLARED
    undeclared: []
  link: [object, static, shared]
  launch:
    direct: []
    mpirun: [$mpirun, -n, "2"]
build:
  - library: settings
    kind: $link
    sources: [settings.F90]
    compile_flags: [$variable]
  - program: app
    sources: [main.F90]
    libraries: [settings]
run:
  launcher: [$launch]

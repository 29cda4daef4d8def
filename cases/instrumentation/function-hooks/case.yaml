title: -finstrument-functions puts calls to the host's hooks into a device routine
tags: [founding, smoke]
axes:
  model: [openmp, openacc]
  hooks:
    none: []
    everywhere: -DHOOKED -finstrument-functions
    exclude-list:
      value: -DHOOKED -finstrument-functions -finstrument-functions-exclude-function-list=twice
      requires: {family: gcc}
    host-only:
      value: -DHOOKED -Xarch_host -finstrument-functions
      requires: {family: llvm}
  opt: [-O0, -O1, -O2]
build:
  - library: profiler
    kind: object
    model: none
    sources: [hooks.c]
  - program: app
    sources: [main.c]
    libraries: [profiler]
    compile_flags: [$opt, $hooks]

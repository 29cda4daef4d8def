title: An archive member that is never called has a kernel and shares a COMMON block
axes:
  model: [openmp, openacc]
  archive:
    none: []
    plain: $extras
    whole: -Wl,--whole-archive $extras -Wl,--no-whole-archive
build:
  - library: extras
    sources: [unused.F90]
  - program: app
    sources: [main.F90]
    link_flags: [$archive]

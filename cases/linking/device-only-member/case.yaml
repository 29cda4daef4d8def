title: Only device code refers to an archive's member
axes:
  model: [openmp, openacc]
  link:
    object: {value: object}
    archive: {value: static}
    archive-forced: {value: static, flags: "-Wl,--undefined=device_halve"}
build:
  - library: halve
    kind: $link
    sources: [halve.c]
  - program: app
    sources: [main.c]
    libraries: [halve]
    compile_flags: [-O2]
    link_flags: ["${link.flags}"]

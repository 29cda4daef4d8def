title: Link-time optimisation is turned off, or on, as packagers do
axes:
  model: [openmp, openacc]
  lto:
    default: []
    "off": -fno-lto
    "on": -flto
build:
  - program: app
    sources: [main.c]
    flags: [-O2, $lto]

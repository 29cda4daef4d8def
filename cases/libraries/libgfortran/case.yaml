title: Plain Fortran in a kernel calls libgfortran
model: openmp
axes:
  uses:
    stop: -DWITH_STOP
    power: -DWITH_POWER
    bounds-check: -fcheck=bounds
  libgfortran:
    host-and-device: -foffload-options=-lgfortran -foffload-options=-lm
    host: []
requires: {family: gcc}
build:
  - program: app
    sources: [main.F90]
    compile_flags: [$uses]
    link_flags: [$libgfortran]

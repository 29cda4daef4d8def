title: An older libomptarget is found before the compiler's own
model: openmp
requires: {family: llvm}
axes:
  libomptarget:
    own: []
    "11": $cell_dir
build:
  - program: app
    sources: [main.c]
  - command: [cp, "${libomp-11}/lib/libomptarget.so", .]
run:
  env: {LD_LIBRARY_PATH: $libomptarget}

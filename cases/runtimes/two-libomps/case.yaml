title: Two plug-ins in one process, each linked to a libomp of its own
model: none
requires: {family: llvm}
axes:
  second_uses:
    same: [-fopenmp]
    libomp-11: ["${libomp-11}/lib/libomp.so", "-Wl,--disable-new-dtags,-rpath,${libomp-11}/lib"]
build:
  - library: first
    kind: dlopen
    sources: [plugin.c]
    flags: [-fopenmp]
  - library: second
    kind: dlopen
    sources: [plugin.c]
    compile_flags: [-fopenmp]
    link_flags: [$second_uses]
  - program: app
    sources: [main.c]
    link_flags: [-ldl]
run:
  command: [$app, $first, $second]

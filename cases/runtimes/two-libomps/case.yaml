title: A process loads two plug-ins, each linked to its own copy of libomp
model: none
requires: {family: llvm}
axes:
  second_uses:
    same: [-fopenmp]
    # Its soname is libomp.so, and Debian's is libomp.so.5, so the loader takes both.
    libomp-20: ["${libomp-20}/lib/libomp.so", "-Wl,--disable-new-dtags,-rpath,${libomp-20}/lib"]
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

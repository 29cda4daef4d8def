title: _FORTIFY_SOURCE turns printf in a kernel into glibc's checked version
model: openmp
axes:
  call:
    none: []
    printf: -DWITH_PRINTF
  fortify:
    unset: []
    level-2: -D_FORTIFY_SOURCE=2
exclude:
  - {call: none, fortify: level-2}
build:
  - program: app
    sources: [main.c]
    compile_flags: [-O2, -U_FORTIFY_SOURCE, $fortify, $call]

title: The linker folds two kernels that have the same code
model: openmp
requires: {tools: gold}
axes:
  folding:
    none: -Wl,--icf=none
    all: -Wl,--icf=all
    safe: -Wl,--icf=safe
build:
  - program: app
    sources: [main.c]
    compile_flags: [-O2, -ffunction-sections]
    link_flags: [-fuse-ld=gold, $folding]
run:
  kernels: 2

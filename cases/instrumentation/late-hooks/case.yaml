title: Hooks that are added after inlining, as profilers prefer, reach device code
model: openmp
requires: {family: llvm}
axes:
  hooks:
    none: []
    everywhere: -finstrument-functions-after-inlining
    host-only: -Xarch_host -finstrument-functions-after-inlining
build:
  - program: app
    sources: [main.c]
    compile_flags: [$hooks]

title: -g without optimisation, when device code is optimised in the link
model: openmp
axes:
  debug:
    optimised: -g -O2
    unoptimised: -g
    host-only: -Xarch_host -g
requires: {family: llvm}
build:
  - program: app
    sources: [main.c]
    flags: [$debug]

title: The code is compiled with -g and no optimisation, but the link optimises the device code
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

title: -flto splits the host's code, and separates the offload tables from their entries
model: openmp
requires: {family: gcc}
tags: [smoke]
axes:
  partition:
    small-program: []
    # The default again, with its threshold lowered so that this program counts as large.
    large-program: --param=lto-min-partition=1
    large-in-one: --param=lto-min-partition=1 -flto-partition=one
    by-file: -flto-partition=1to1
build:
  - program: app
    sources: [main.c, solver.c]
    flags: [-O2, -flto]
    link_flags: [$partition]
run:
  kernels: 2

title: Coverage and profile counters are updated from inside a kernel
requires: {family: gcc}
axes:
  model: [openmp, openacc]
  counters:
    none: []
    coverage: --coverage
    profile: -fprofile-generate
    coverage-but-kernel: --coverage -DSPARE_KERNEL
build:
  - program: app
    sources: [main.c]
    flags: [$counters]
run:
  env: {GCOV_PREFIX: .} # repeats and other cells must not merge their counts into one file

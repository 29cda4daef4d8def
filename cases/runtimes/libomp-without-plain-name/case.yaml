title: A folder has libomp.so.5 but no libomp.so, as a run-time package or an application's copy has
model: openmp
tags: [smoke]
requires: {family: llvm}
references: [https://github.com/llvm/llvm-project/pull/214556]
axes:
  names:
    both: ${libomp-14}/alone/lib
    versioned-only: ${libomp-14}/usr/lib/llvm-14/lib
build:
  - program: app
    sources: [main.c]
run:
  env: {LD_LIBRARY_PATH: $names}

title: A folder has libomp.so.5 but no libomp.so, as a run-time package or an application's copy has
model: openmp
tags: [smoke]
requires: {family: llvm}
references: [https://github.com/llvm/llvm-project/pull/214556]
axes:
  names:
    both: libomp.so
    versioned-only: libomp.so.5.0
build:
  - program: app
    sources: [main.c]
  - command: [cp, $runtime_dir/libomp.so.5, .]
  - command: [ln, -s, libomp.so.5, $names]
run:
  env: {LD_LIBRARY_PATH: $cell_dir}

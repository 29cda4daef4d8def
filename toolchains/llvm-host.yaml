# Upstream clang under its plain name. flang does not link for the host plugin.
extends: llvm-nvptx
device: host
compilers: {c: clang, c++: clang++}
models:
  openmp: [-fopenmp, -fopenmp-targets=x86_64-pc-linux-gnu]
on_path:
  only_with: [flang]

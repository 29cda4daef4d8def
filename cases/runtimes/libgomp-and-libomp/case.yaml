title: A clang program is also linked to libgomp, as a library built with GCC would have it
model: openmp
requires: {family: llvm}
axes:
  order:
    libomp-alone: []
    libgomp-first: ${libgomp-12}/alone/lib/libgomp.so.1
    libomp-first: -lomp ${libgomp-12}/alone/lib/libgomp.so.1
build:
  - program: app
    sources: [main.c]
    link_flags: ["-L$runtime_dir", $order]
run:
  # LLVM's folder has a libgomp.so.1 that is only another name for libomp.
  env: {LD_LIBRARY_PATH: "${libgomp-12}/alone/lib"}

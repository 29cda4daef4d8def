title: libgomp and libomp in one process, with the other compiler's runtime first
model: openmp
axes:
  preloaded:
    nothing: []
    libgomp: {value: "${libgomp-12}/alone/lib/libgomp.so.1", requires: {family: llvm}}
    libomp: {value: "${libomp-14}/alone/lib/libomp.so.5", requires: {family: gcc}}
build:
  - program: app
    sources: [main.c]
run:
  env: {LD_PRELOAD: $preloaded}

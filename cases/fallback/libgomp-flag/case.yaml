title: A build system gives clang -fopenmp=libgomp
model: openmp
requires: {family: llvm}
axes:
  runtime:
    libomp: -fopenmp=libomp
    libgomp: -fopenmp=libgomp
build:
  - program: app
    sources: [main.c]
    compile_flags: [$runtime]

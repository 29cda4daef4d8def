title: A 'requires' directive asks for something that the GPU's plugin does not offer
model: openmp
# Later releases, and LLVM, decide by the GPU and its driver.
requires: {family: gcc, version: "<15"}
references: [https://gcc.gnu.org/pipermail/gcc-patches/2023-January/609955.html]
axes:
  required:
    nothing: []
    memory: -DREQUIRES
build:
  - program: app
    sources: [main.c]
    compile_flags: [$required]

title: A directive names a struct's pointer member before the struct itself
model: openmp
requires: {family: llvm}
references: [https://github.com/llvm/llvm-project/pull/75642]
axes:
  first: [struct, member]
build:
  - program: app
    sources: [main.c]
run:
  command: [$app, $first]

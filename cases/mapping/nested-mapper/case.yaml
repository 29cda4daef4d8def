title: An array of structs is mapped, and one of their members has a mapper
model: openmp
references: [https://github.com/llvm/llvm-project/pull/142511]
axes:
  mapped:
    no-mapper: -DITEMS=items
    array: -DITEMS=items -DMAPPER
    section: -DITEMS=items[0:2] -DMAPPER
build:
  - program: app
    sources: [main.c]
    compile_flags: [$mapped]

title: A kernel calls the C library
model: openmp
axes:
  function:
    none: []
    printf: -DWITH_PRINTF
    strlen: -DWITH_STRLEN
    clock-gettime: -DWITH_CLOCK
build:
  - program: app
    sources: [main.c]
    compile_flags: [$function]
references:
  - https://github.com/llvm/llvm-project/issues/136199

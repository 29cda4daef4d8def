title: A kernel has code that could throw an exception, although it never does
model: openmp
axes:
  error:
    code: []
    try-catch: -DWITH_TRY
    at: -DWITH_AT
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$error]

title: A kernel could throw, although it never does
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

title: The host's headers turn standard C in a kernel into calls to glibc's internals
model: openmp
axes:
  uses:
    assert-off: -DNDEBUG
    assert: []
    isalpha: -DNDEBUG -DWITH_ISALPHA
    errno: -DNDEBUG -DWITH_ERRNO
build:
  - program: app
    sources: [main.c]
    compile_flags: [$uses]

title: -fsanitize=undefined checks the arithmetic of a kernel
model: openmp
requires: {family: gcc} # clang's sanitizer runtimes are a package of their own
axes:
  sanitize:
    none: []
    undefined: -fsanitize=undefined
    trap: -fsanitize=undefined -fsanitize-undefined-trap-on-error
    trap-on-device: -fsanitize=undefined -foffload-options=-fsanitize-undefined-trap-on-error
build:
  - program: app
    sources: [main.c]
    flags: [$sanitize]

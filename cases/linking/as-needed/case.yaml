title: The linker drops the shared libraries that the program does not call itself
model: openmp
axes:
  libraries:
    all: -Wl,--no-as-needed
    as-needed: -Wl,--as-needed
  calls:
    kernel-only: []
    also-threads: -DTHREADS
exclude:
  - {libraries: all, calls: also-threads}
build:
  - program: app
    sources: [main.c]
    compile_flags: [$calls]
    link_flags: [$libraries]

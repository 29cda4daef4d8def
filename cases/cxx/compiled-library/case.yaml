title: A kernel uses a part of the C++ library that is not in its headers
model: openmp
axes:
  uses:
    nothing: []
    iostream: -DWITH_IOSTREAM
    dynamic-cast: -DWITH_CAST
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$uses]

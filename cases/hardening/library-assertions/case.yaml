title: _GLIBCXX_ASSERTIONS makes indexing in a kernel call libstdc++
model: openmp
axes:
  assertions:
    unset: -U_GLIBCXX_ASSERTIONS
    set: -D_GLIBCXX_ASSERTIONS
build:
  - program: app
    sources: [main.cc]
    compile_flags: [-O2, $assertions]

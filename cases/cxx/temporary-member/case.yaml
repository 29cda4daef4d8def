title: A kernel reads a member of a temporary
model: openmp
axes:
  object:
    named: -DNAMED
    temporary: []
build:
  - program: app
    sources: [main.cc]
    compile_flags: [-O2, $object]

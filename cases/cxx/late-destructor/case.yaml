title: Device memory is released after main has returned
model: openmp
axes:
  released_by:
    static-object: []
    destructor-attribute: -DATTRIBUTE
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$released_by]

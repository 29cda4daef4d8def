title: An object is mapped whose class has a static data member
model: openmp
axes:
  constant:
    function: []
    static-member: -DSTATIC_MEMBER
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$constant]

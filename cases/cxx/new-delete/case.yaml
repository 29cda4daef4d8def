title: A kernel allocates with new
model: openmp
axes:
  allocator:
    stack: []
    malloc: -DWITH_MALLOC
    new: -DWITH_NEW
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$allocator]

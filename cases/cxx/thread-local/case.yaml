title: A kernel uses a thread_local variable
model: openmp
axes:
  storage:
    copy: -DCOPY
    thread-local: []
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$storage]

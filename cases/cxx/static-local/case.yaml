title: A device routine has a static local that is initialised on first use
model: openmp
axes:
  initialiser:
    constant: -DFIRST=21
    dynamic: -DFIRST=value
    unguarded: -DFIRST=value -fno-threadsafe-statics
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$initialiser]

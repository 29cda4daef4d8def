title: A device variable is updated from the host, and symbols are hidden by default
model: openmp
axes:
  visibility:
    default: []
    hidden: -fvisibility=hidden
    hidden-but-exported: -fvisibility=hidden -DEXPORTED
build:
  - program: app
    sources: [main.c]
    compile_flags: [$visibility]

title: A device global has a type with member initialisers and tail padding
model: openmp
axes:
  layout:
    packed: -DCOUNT=long
    padded: -DCOUNT=int
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$layout]

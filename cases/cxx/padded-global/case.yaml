title: A device global whose type has member initialisers and tail padding
model: openmp
axes:
  layout:
    packed: -DCOUNT=long
    padded: -DCOUNT=int
build:
  - program: app
    sources: [main.cc]
    compile_flags: [$layout]

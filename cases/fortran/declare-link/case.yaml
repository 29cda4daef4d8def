title: A module's array is in 'declare target link', and a routine in another file uses it
model: openmp
axes:
  clause:
    to: -DCLAUSE=to
    link: -DCLAUSE=link
build:
  - program: app
    sources: [store.F90, main.F90]
    compile_flags: [$clause]

title: A kernel uses a dummy array that is declared with (*)
axes:
  model: [openmp, openacc]
  named:
    section: -DNAMED=cells(1:count),
    whole: -DNAMED=cells,
    nowhere: -DNAMED=
build:
  - program: app
    sources: [main.F90]
    compile_flags: [$named]

title: A kernel's 'present' clause names data that was never mapped
axes:
  model: [openmp, openacc]
  data: [entered, forgotten]
  says:
    nothing: []
    present: -DPRESENT
exclude:
  - {data: forgotten, says: nothing}
build:
  - program: app
    sources: [main.c]
    compile_flags: [$says]
run:
  command: [$app, $data]

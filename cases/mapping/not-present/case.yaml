title: A kernel says that its data is present, and nothing put it there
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

title: A host loop writes to an array inside a data region, which copies the array back at its end
axes:
  model: [openmp, openacc]
  loop: [after-region, inside-region]
build:
  - program: app
    sources: [main.c]
    compile_flags: [-g, -O1]
run:
  command: [$app, $loop]

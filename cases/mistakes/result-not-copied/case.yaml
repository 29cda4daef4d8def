title: A kernel writes to an array that is copied to the device, but never copied back
axes:
  model: [openmp, openacc]
  direction:
    both-ways: -DMAP=tofrom -DCOPY=copy
    only-there: -DMAP=to -DCOPY=copyin
build:
  - program: app
    sources: [main.c]
    compile_flags: [-g, -O1, $direction]

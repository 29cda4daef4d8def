title: A kernel adds to an array that is copied back from the device, but never copied to it
axes:
  model: [openmp, openacc]
  direction:
    both-ways: -DMAP=tofrom -DCOPY=copy
    only-back: -DMAP=from -DCOPY=copyout
build:
  - program: app
    sources: [main.c]
    compile_flags: [-g, -O1, $direction]

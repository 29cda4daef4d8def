title: A kernel calls the maths library, and only the host's link is given -lm
tags: [smoke]
axes:
  model: [openmp, openacc]
  libm:
    host-and-device:
      value: -lm -foffload-options=-lm
      requires: {family: gcc}
    host: -lm
build:
  - program: app
    sources: [main.c]
    link_flags: [$libm]

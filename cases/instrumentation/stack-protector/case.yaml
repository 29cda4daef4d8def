title: The stack protector guards an array inside a kernel
axes:
  model: [openmp, openacc]
  protector:
    none: -fno-stack-protector
    strong: -fstack-protector-strong
    strong-but-kernel: -fstack-protector-strong -DSPARE_KERNEL
build:
  - program: app
    sources: [main.c]
    flags: [$protector]

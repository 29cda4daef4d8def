title: A process forks after a 'nowait' kernel, and the child starts another such kernel
model: openmp
requires: {device: host}
axes:
  first_kernel: [blocking, nowait]
build:
  - program: app
    sources: [main.c]
    flags: [-O2]
run:
  command: [$app, $first_kernel]
  timeout: 10
references:
  - https://reviews.llvm.org/D105308?download=true&id=356025&large=true

title: An array is unmapped, reallocated with another size, and mapped again
references:
  - https://github.com/MFlowCode/MFC/issues/871
  - https://github.com/gcc-mirror/gcc/blob/0437c263f089c2bd39a2871728f6a8dc15066471/libgomp/oacc-mem.c
axes:
  model: [openmp, openacc]
  allocations: ["1", "2"]
build:
  - program: app
    sources: [main.F90]
    flags: [-O2]
run:
  command: [$app, $allocations]

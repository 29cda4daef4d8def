title: A derived type's array component is mapped before the variable that holds it
references:
  - https://forums.developer.nvidia.com/t/questions-about-shallow-and-deep-copy/134800
axes:
  model: {openacc: openacc, openmp: {value: openmp, requires: {family: llvm}}}
  first: [parent, component]
build:
  - program: app
    sources: [main.F90]
    flags: [-O2]
run:
  command: [$app, $first]

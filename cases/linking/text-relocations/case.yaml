title: A hardened link forbids relocations in read-only memory
model: openmp
references: [https://github.com/OpenACC/openacc-best-practices-guide/issues/17]
axes:
  output:
    fixed-address: {kind: object, program: -no-pie}
    pie: {kind: object, program: -pie}
    shared-library: {kind: shared, program: -no-pie}
build:
  - library: solver
    kind: ${output.kind}
    sources: [solver.c]
    compile_flags: [-fPIC]
    link_flags: ["-Wl,-z,text"]
  - program: app
    sources: [main.c]
    libraries: [solver]
    compile_flags: [-fPIC]
    link_flags: ["${output.program}", "-Wl,-z,text"]

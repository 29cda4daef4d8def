title: Objects with kernels are first joined into one, by a partial link
model: openmp
references: [https://github.com/llvm/llvm-project/pull/80066]
axes:
  joined_by:
    nothing: {command: "true", objects: $solver $step}
    ld: {command: ld -r $solver $step -o joined.o, objects: joined.o}
    compiler: {command: $cc $offload_flags -r $solver $step -o joined.o, objects: joined.o}
build:
  - library: solver
    kind: object
    sources: [solver.c]
  - library: step
    kind: object
    sources: [step.c]
  - command: ["${joined_by.command}"]
    stage: link
  - command: [$cc, $offload_flags, -I$support_dir, main.c, "${joined_by.objects}", -o, app]
    stage: link
run:
  command: [$cell_dir/app]
  kernels: 3

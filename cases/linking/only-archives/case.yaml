title: All of a program's device code is in an archive
model: openmp
references: [https://github.com/llvm/llvm-project/issues/147788]
axes:
  given_as:
    object: $object
    archive: $archive
    whole-archive: -Wl,--whole-archive $archive -Wl,--no-whole-archive
build:
  - library: object
    kind: object
    sources: [solver.c]
  - library: archive
    sources: [solver.c]
  - command: [$cc, -I$support_dir, -c, main.c]
  - command: [$cc, $offload_flags, main.o, $given_as, -o, app]
    stage: link
run:
  command: [$cell_dir/app]

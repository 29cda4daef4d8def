title: The device's assembler is found on PATH under the name 'as'
model: openmp
requires: {family: gcc, device: nvptx}
axes:
  path: [plain, device-tools]
build:
  - command: [sh, compile.sh, $path, $cc, $offload_flags, -I$support_dir, -c, main.c]
  - command: [$cc, $offload_flags, main.o, -o, app]
    stage: link
run:
  command: [./app]

title: CMAKE_C_FLAGS names the device, and leaves -fopenmp for FindOpenMP to add
model: openmp
requires: {tools: cmake, family: llvm}
axes:
  fopenmp: {in-cflags: "ON", left-to-cmake: "OFF"}
build:
  # The shell only joins words: CMake takes flags, and a compiler with its own, as one string.
  - command: [sh, -c, 'printf %s "$$*" > offload.flags', sh, $offload_flags]
  - command: [sh, -c, 'CC="$$*" cmake -S . -B out', sh, $cc]
    env: {SUPPORT: $support_dir, WITH_FOPENMP: $fopenmp}
  - command: [cmake, --build, out]
    stage: link
run:
  command: [$cell_dir/out/app]

title: Several offload flags are given to a target as one string
model: openmp
requires: {tools: cmake}
references: [https://github.com/GEOS-ESM/GEOSgcm_GridComp/pull/793]
axes:
  split: {by-cmake: "ON", never: "OFF"}
build:
  # The shell only joins words: CMake takes flags, and a compiler with its own, as one string.
  - command: [sh, -c, 'printf %s "$$*" > offload.flags', sh, $offload_flags]
  - command: [sh, -c, 'CC="$$*" cmake -S . -B out', sh, $cc]
    env: {SUPPORT: $support_dir, SPLIT: $split}
  - command: [cmake, --build, out]
run:
  command: [$cell_dir/out/app]

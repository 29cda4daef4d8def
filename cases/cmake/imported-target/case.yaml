title: A program relies on FindOpenMP's imported target for its link line
model: openmp
tags: [smoke]
requires: {tools: cmake}
references:
  - https://github.com/xcompact3d/x3d2/pull/351
  - https://cmake.org/cmake/help/latest/module/FindOpenMP.html
axes:
  link_options: {given: "ON", left-out: "OFF"}
build:
  # The shell only joins words: CMake takes flags, and a compiler with its own, as one string.
  - command: [sh, -c, 'printf %s "$$*" > offload.flags', sh, $offload_flags]
  - command: [sh, -c, 'CC="$$*" cmake -S . -B out', sh, $cc]
    env: {SUPPORT: $support_dir, LINK_OPTIONS: $link_options}
  - command: [cmake, --build, out]
    stage: link
run:
  command: [$cell_dir/out/app]

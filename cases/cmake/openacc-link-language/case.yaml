title: A Fortran OpenACC library is linked into a C++ program
model: openacc
requires: {tools: cmake}
references: [https://github.com/ecmwf-ifs/ecwam/pull/33]
axes:
  program_links: {cxx-target: OpenACC::OpenACC_CXX, library-only: []}
build:
  # The shell only joins words: CMake takes flags, and a compiler with its own, as one string.
  - command: [sh, -c, 'printf %s "$$*" > offload.flags', sh, $offload_flags]
  - command: [sh, -c, 'printf %s "$$*" > fc.command', sh, $fc]
  - command: [sh, -c, 'FC=$$(cat fc.command) CXX="$$*" cmake -S . -B out', sh, $cxx]
    env: {SUPPORT: $support_dir, PROGRAM_LINKS: $program_links}
  - command: [cmake, --build, out]
    stage: link
run:
  command: [$cell_dir/out/app]

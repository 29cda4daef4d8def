title: A CMake library with no link step of its own declares its offload link options PRIVATE
model: openmp
requires: {tools: cmake}
references: [https://github.com/ecmwf-ifs/ecwam/pull/33]
axes:
  scope: {public: PUBLIC, private: PRIVATE}
build:
  # The shell only joins words: CMake takes flags, and a compiler with its own, as one string.
  - command: [sh, -c, 'printf %s "$$*" > offload.flags', sh, $offload_flags]
  - command: [sh, -c, 'CC="$$*" cmake -S . -B out', sh, $cc]
    env: {SUPPORT: $support_dir, SCOPE: $scope}
  - command: [cmake, --build, out]
    stage: link
run:
  command: [$cell_dir/out/app]

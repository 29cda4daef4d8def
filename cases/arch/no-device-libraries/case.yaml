title: The build uses -nogpulib, as clang suggests, which also removes OpenMP's device runtime
model: openmp
requires: {family: llvm, device: [nvptx, amdgcn]}
axes:
  libraries:
    found: []
    nogpulib: -nogpulib
    # The cure: name the runtime's archive.
    runtime-named:
      {value: -nogpulib, link: $runtime_dir/libomptarget.devicertl.a, requires: {version: "<21"}}
build:
  - program: app
    sources: [main.c]
    flags: [$libraries]
    link_flags: ["${libraries.link}"]

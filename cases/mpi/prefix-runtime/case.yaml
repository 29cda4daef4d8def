title: mpirun puts its prefix first in the ranks' library path, and an older runtime is there
model: openmp
tags: [founding]
requires: {tools: openmpi}
axes:
  prefix:
    none: []
    libomp-14: {value: [--prefix, "${libomp-14}/alone"], requires: {family: llvm, version: ">14"}}
    libomp-6: {value: [--prefix, "${libomp-6}/alone"], requires: {family: llvm}}
    libgomp-12: {value: [--prefix, "${libgomp-12}/alone"], requires: {family: gcc, version: ">12"}}
  path:
    runpath: -Wl,--enable-new-dtags
    # The cure: DT_RPATH is searched before LD_LIBRARY_PATH, and DT_RUNPATH after it.
    rpath: -Wl,--disable-new-dtags
build:
  - program: app
    sources: [main.c]
    link_flags: [$path, "-Wl,-rpath,$runtime_dir"]
run:
  launcher: [$mpirun, $prefix, -n, "1"]

title: An older libomp is found before the one that libomptarget was built with
model: openmp
tags: [founding]
requires: {family: llvm}
axes:
  libomp:
    own: []
    "14": {value: "${libomp-14}/alone/lib", requires: {version: ">14"}}
    "11": ${libomp-11}/alone/lib
    "6": ${libomp-6}/alone/lib
  kernel:
    plain: -DWHEN=
    nowait: -DWHEN=nowait
  path:
    runpath: -Wl,--enable-new-dtags
    # The cure: DT_RPATH is searched before LD_LIBRARY_PATH, and DT_RUNPATH after it.
    rpath: -Wl,--disable-new-dtags
build:
  - program: app
    sources: [main.c]
    compile_flags: [$kernel]
    link_flags: [$path, "-Wl,-rpath,$runtime_dir"]
run:
  env: {LD_LIBRARY_PATH: $libomp}

title: An older libgomp is found before the compiler's own
requires: {family: gcc}
axes:
  model: [openmp, openacc]
  libgomp:
    own: []
    "12": {value: "${libgomp-12}/alone/lib", requires: {version: ">12"}}
    "9": ${libgomp-9}/alone/lib
  path:
    runpath: -Wl,--enable-new-dtags
    # The cure: DT_RPATH is searched before LD_LIBRARY_PATH, and DT_RUNPATH after it.
    rpath: -Wl,--disable-new-dtags
build:
  - program: app
    sources: [main.c]
    link_flags: [$path, "-Wl,-rpath,$runtime_dir"]
run:
  env: {LD_LIBRARY_PATH: $libgomp}

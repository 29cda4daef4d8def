# LD_DEBUG prints each miss of dlsym with "(fatal)" after it, in healthy runs too.

- id: loader-ompt-start-tool
  pattern: 'symbol lookup error: .*undefined symbol: ompt_start_tool(?! \(fatal\))'
  sample: "./app: symbol lookup error: /opt/llvm/lib/libomp.so: undefined symbol: ompt_start_tool"
  source: loader
  stage: load
  cause: >-
    libomp uses dlsym to look for an optional OpenMP tool. A preloaded wrapper of dlsym makes it a fatal error
    when there is no such tool.
  fix: Stop preloading the wrapper, set OMP_TOOL=disabled, or also preload libarcher.

- id: loader-old-libomp
  pattern: 'symbol lookup error: .*undefined symbol: __kmpc_(?!\S+ \(fatal\))'
  sample: "./app: symbol lookup error: /usr/lib/llvm-22/lib/libomptarget.so.22.1: undefined symbol: __kmpc_omp_has_task_team, version VERSION"
  source: loader
  stage: load
  cause: The libomp that was loaded is older than the compiler and its libomptarget.
  fix: >-
    Take the old libomp out of LD_LIBRARY_PATH and out of mpirun's prefix, or link with
    -Wl,--disable-new-dtags,-rpath,FOLDER.

- id: loader-missing-library
  pattern: 'error while loading shared libraries: '
  sample: "./app: error while loading shared libraries: libomptarget.so: cannot open shared object file: No such file or directory"
  source: loader
  stage: load
  name_after: 'shared libraries: '
  cause: A library that the program needs is not on its search path.
  fix: Add its folder to LD_LIBRARY_PATH (in a toolchain's file, library_path), or link with -Wl,-rpath,FOLDER.
  variants:
    - pattern: 'libraries: lib(?:cuda|nvidia-ml)\.so'
      cause: The program is linked to NVIDIA's driver, which this node or container does not have.
      fix: Run on a GPU node. Start a container with --nv (Apptainer) or --gpus all (Docker).

- id: loader-version-not-found
  pattern: "version [`']?[^'\\s]+' not found"
  sample: "./app: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.38' not found (required by ./app)"
  source: loader
  stage: load
  name_after: '(?:^|: )(?=[^\s:]+: version )'
  cause: A library that was loaded is older than the one that the program was linked with.
  fix: Put the toolchain's own libraries first on the search path.

title: A plug-in with a device variable is closed and opened again
model: openmp
axes:
  on_close:
    # The cure: dlclose then leaves the library, and its device image, where they are.
    stays: -Wl,-z,nodelete
    unloaded: []
build:
  - library: solver
    kind: dlopen
    sources: [solver.c]
    # The loader mostly gives a library its old address again. Asking for one makes that certain.
    link_flags: [$on_close, "-Wl,-Ttext-segment=0x10000000000"]
  - program: app
    model: none
    sources: [main.c]
    link_flags: [-ldl]
run:
  command: [$app, $solver]
  kernels: 2

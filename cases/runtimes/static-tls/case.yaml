title: A plug-in loads the OpenMP runtime after other libraries have used up the static thread-local storage
model: openmp
references: [https://github.com/NVIDIA/DALI/pull/5519]
axes:
  opened:
    first: []
    after-others: $others
  runtime:
    with-plugin: {model: none}
    # The cure, like LD_PRELOAD: what is loaded at the start needs no spare storage.
    with-program: {model: openmp, flags: "-Wl,--no-as-needed"}
exclude:
  - {opened: first, runtime: with-program}
build:
  - library: others
    kind: dlopen
    model: none
    sources: [others.c]
  - library: solver
    kind: dlopen
    sources: [solver.c]
  - program: app
    model: ${runtime.model}
    sources: [main.c]
    link_flags: ["${runtime.flags}", -ldl]
run:
  command: [$app, $solver, $opened]

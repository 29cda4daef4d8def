title: A plug-in asks for the number of devices, in a program that has only host threads
model: openmp
axes:
  program_has:
    no-openmp: []
    threads: -fopenmp
  opened:
    local: -DSCOPE=RTLD_LOCAL
    global: -DSCOPE=RTLD_GLOBAL
exclude:
  - {program_has: no-openmp, opened: global}
build:
  - library: solver
    kind: dlopen
    sources: [solver.c]
  - program: app
    model: none
    sources: [main.c]
    flags: [$program_has]
    compile_flags: [$opened]
    link_flags: [-ldl]
run:
  command: [$app, $solver]

title: A program closes the plug-in that loaded the offload runtime
model: openmp
references:
  - https://github.com/libocca/occa/issues/208
  - https://github.com/llvm/llvm-project/blob/1305a3eeafe10920f87e5140a43cce64af8aa9a3/offload/libomptarget/OffloadRTL.cpp
axes:
  on_close:
    stays: -Wl,-z,nodelete
    unloaded: []
build:
  - library: solver
    kind: dlopen
    sources: [solver.c]
    flags: [-O2]
    link_flags: [$on_close]
  - program: app
    model: none
    sources: [main.c]
    link_flags: [-ldl]
run:
  command: [$app, $solver]
  kernels: 2
  timeout: 10

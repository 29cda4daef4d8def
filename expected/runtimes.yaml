- case: runtimes/old-libomp
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=14 <20"
  axes: {libomp: "6", path: runpath}
  stage: run
  signal: SIGSEGV
  cause: &weak >-
    libomptarget imports functions of libomp weakly. The older libomp lacks one, so the call goes
    to address 0, and 'ldd -r' reports nothing.
  fix: &fix Take the old libomp out of LD_LIBRARY_PATH, or link with -Wl,--disable-new-dtags,-rpath,FOLDER.
  blame: user-mistake
  why: &libomp-why The library path puts a libomp first that is older than the compiler.

# Here the program itself misses a function, before libomptarget can.
- case: runtimes/old-libomp
  family: llvm
  device: [host, nvptx, amdgcn]
  version: "19"
  axes: {libomp: "6", path: runpath, kernel: nowait}
  stage: load
  diagnostic: loader-old-libomp
  blame: user-mistake
  why: *libomp-why

- case: runtimes/old-libomp
  family: llvm
  device: host
  version: "19"
  axes: {libomp: ["11", "14"], path: runpath, kernel: nowait}
  stage: run
  signal: SIGSEGV
  cause: *weak
  fix: *fix
  blame: user-mistake
  why: *libomp-why

# The same code runs for a GPU, but this was seen only with the host plugin.
- case: runtimes/old-libomp
  family: llvm
  device: [nvptx, amdgcn]
  version: "19"
  axes: {libomp: ["11", "14"], path: runpath, kernel: nowait}
  needs_device: true
  stage: run
  signal: SIGSEGV
  evidence: reported
  cause: *weak
  fix: *fix
  blame: user-mistake
  why: *libomp-why

- case: runtimes/old-libomp
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=22"
  axes: {libomp: "6", path: runpath}
  stage: load
  diagnostic: loader-old-libomp
  blame: user-mistake
  why: *libomp-why

- case: runtimes/old-libomp
  family: llvm
  device: host
  version: ">=22"
  axes: {libomp: ["11", "14"], path: runpath, kernel: nowait}
  stage: load
  diagnostic: loader-old-libomp
  blame: user-mistake
  why: *libomp-why

- case: runtimes/old-libgomp
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13"
  axes: {libgomp: ["9", "12"], path: runpath}
  stage: load
  diagnostic: gomp-library-too-old
  blame: user-mistake
  why: &libgomp-why The library path puts a libgomp first that is older than the compiler.

# Not seen on a GPU: this is what the real libgomp does under a stand-in NVIDIA driver.
- case: runtimes/old-libgomp
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {libgomp: "9", path: runpath}
  stage: run
  outcome: host-fallback
  evidence: reported
  cause: This libgomp accepts GCC 12's image, but finds no device to run it on.
  fix: Put the compiler's own libgomp first, or link with -Wl,--disable-new-dtags,-rpath,FOLDER.
  blame: user-mistake
  why: *libgomp-why

- case: runtimes/two-libomps
  family: llvm
  axes: {second_uses: libomp-20}
  stage: load
  diagnostic: libomp-second-copy
  blame: user-mistake
  why: A process can have only one copy of libomp, as its message says.

- case: runtimes/libgomp-and-libomp
  family: llvm
  axes: {order: libgomp-first}
  stage: run
  outcome: wrong-result
  cause: libomp runs the threads, but omp_get_thread_num is bound to libgomp, which knows of none.
  fix: Put -lomp before libgomp on the link line, or build every part against one runtime.
  blame: user-mistake
  why: The program is linked to two OpenMP runtimes.

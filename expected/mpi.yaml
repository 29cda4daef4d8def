- case: mpi/dlsym-wrapper
  family: llvm
  axes: {launch: wrapper}
  stage: load
  diagnostic: loader-ompt-start-tool
  blame: user-mistake
  why: The preloaded wrapper breaks dlsym's promise to return NULL for a symbol that is missing.

- case: mpi/prefix-runtime
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13"
  axes: {prefix: libgomp-12, path: runpath}
  stage: load
  diagnostic: gomp-library-too-old
  cause: &cause >-
    With --prefix, or when called by its absolute path, mpirun puts PREFIX/lib first in the ranks'
    LD_LIBRARY_PATH. That beats the program's DT_RUNPATH, and an older runtime is there.
  fix: &fix Link with -Wl,--disable-new-dtags,-rpath,FOLDER, or start mpirun without a prefix.
  blame: documented-limit
  why: &why Open MPI's manual says that a prefix is put first in the ranks' LD_LIBRARY_PATH.

- case: mpi/prefix-runtime
  family: llvm
  device: [host, nvptx, amdgcn]
  version: "14"
  axes: {prefix: libomp-6, path: runpath}
  stage: run
  signal: SIGSEGV
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: *why

- case: mpi/prefix-runtime
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=19"
  axes: {prefix: libomp-6, path: runpath}
  stage: load
  diagnostic: loader-old-libomp
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: *why

- case: mpi/prefix-runtime
  family: llvm
  device: host
  version: ">=22"
  axes: {prefix: libomp-14, path: runpath}
  stage: load
  diagnostic: loader-old-libomp
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: *why

# libomptarget 19 imports the missing function weakly, and calls address 0.
- case: mpi/prefix-runtime
  family: llvm
  device: host
  version: "19"
  axes: {prefix: libomp-14, path: runpath}
  stage: run
  signal: SIGSEGV
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: *why

# The same code runs for a GPU, but this was seen only with the host plugin.
- case: mpi/prefix-runtime
  family: llvm
  device: [nvptx, amdgcn]
  version: "19"
  axes: {prefix: libomp-14, path: runpath}
  needs_device: true
  stage: run
  signal: SIGSEGV
  evidence: reported
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: *why

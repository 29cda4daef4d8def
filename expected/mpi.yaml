- case: mpi/dlsym-wrapper
  family: llvm
  axes: {launch: wrapper}
  stage: load
  diagnostic: loader-ompt-start-tool
  blame: user-mistake
  why: The preloaded wrapper breaks dlsym's promise to return NULL for a symbol that is missing.
  references:
    - https://github.com/openucx/ucx/issues/7340
    - https://github.com/llnl/Caliper/issues/382

- case: mpi/prefix-runtime
  tools: {openmpi: "<5"}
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
  why: &why Open MPI's manual says that a prefix is added to the ranks' LD_LIBRARY_PATH.
  references: &prefix-runtime-see
    - https://github.com/open-mpi/ompi/pull/5046.diff
    - https://linux.die.net/man/1/orterun

- &prefix-crash
  case: mpi/prefix-runtime
  tools: {openmpi: "<5"}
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
  references: *prefix-runtime-see
- {<<: *prefix-crash, version: "21"}

- &prefix-at-load
  case: mpi/prefix-runtime
  tools: {openmpi: "<5"}
  family: llvm
  device: [host, nvptx, amdgcn]
  version: "19"
  axes: {prefix: libomp-6, path: runpath}
  stage: load
  diagnostic: loader-old-libomp
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: *why
  references: *prefix-runtime-see
- {<<: *prefix-at-load, version: ">=22"}

- case: mpi/prefix-runtime
  tools: {openmpi: "<5"}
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
  references: *prefix-runtime-see

# libomptarget 19 and 21 import the missing function weakly, and call address 0.
- case: mpi/prefix-runtime
  tools: {openmpi: "<5"}
  family: llvm
  device: host
  version: ">=19 <22"
  axes: {prefix: libomp-14, path: runpath}
  stage: run
  signal: SIGSEGV
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: *why
  references: *prefix-runtime-see

- case: mpi/prefix-runtime
  tools: {openmpi: "<5"}
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {prefix: libomp-14, path: runpath}
  needs_device: true
  stage: run
  signal: SIGSEGV
  evidence: emulated
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: *why
  references: *prefix-runtime-see

- case: mpi/stale-buffer
  family: llvm
  device: host
  axes: {buffer: stale}
  stage: run
  outcome: wrong-result
  cause: &stale-buffer-cause MPI sent the host's copy, which the kernel had not changed.
  fix: &stale-buffer-fix >-
    Update the host's copy before the call, or give a GPU-aware MPI the device's address.
  blame: user-mistake
  why: &stale-buffer-why Inside a data region, the host's copy changes only when it is updated.
  references: &stale-buffer-see
    - https://www.openmp.org/spec-html/5.1/openmpsu69.html

- &stale-buffer
  case: mpi/stale-buffer
  family: gcc
  device: [nvptx, amdgcn]
  axes: {buffer: stale}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: *stale-buffer-cause
  fix: *stale-buffer-fix
  blame: user-mistake
  why: *stale-buffer-why
  references: *stale-buffer-see
- {<<: *stale-buffer, family: llvm, device: [nvptx, amdgcn], evidence: emulated}

- case: mpi/call-in-kernel
  family: gcc
  device: nvptx
  axes: {timer: inside}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: MPI_Wtime
  cause: &call-in-kernel-cause The MPI library is not compiled for the device.
  fix: &call-in-kernel-fix Move the call out of the kernel.
  blame: user-mistake
  why: &call-in-kernel-why A kernel can call only routines that have a device version.
  references: &call-in-kernel-see
    - https://www.openmp.org/spec-html/5.0/openmpsu62.html

- case: mpi/call-in-kernel
  family: llvm
  device: nvptx
  axes: {timer: inside}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: MPI_Wtime
  cause: *call-in-kernel-cause
  fix: *call-in-kernel-fix
  blame: user-mistake
  why: *call-in-kernel-why
  references: *call-in-kernel-see

- case: mpi/call-in-kernel
  family: [gcc, llvm]
  device: amdgcn
  axes: {timer: inside}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: MPI_Wtime
  cause: *call-in-kernel-cause
  fix: *call-in-kernel-fix
  blame: user-mistake
  why: *call-in-kernel-why
  references: *call-in-kernel-see

- case: mpi/shared-device
  family: llvm
  device: host
  axes: {chosen: default}
  stage: run
  outcome: wrong-result
  cause: Every rank uses the first device, and the others stay idle.
  fix: Choose the device by the rank's number on its node, modulo the number of devices.
  blame: user-mistake
  why: Each process starts with the same default device, unless it is told otherwise.
  references:
    - https://www.openmp.org/spec-html/5.2/openmpse79.html

- case: mpi/more-ranks-than-devices
  family: llvm
  device: host
  axes: {number: rank}
  stage: run
  outcome: host-fallback
  cause: &more-ranks-than-devices-cause >-
    The last rank's device number equals the number of devices, which in OpenMP means the host.
  fix: &more-ranks-than-devices-fix Take the number modulo omp_get_num_devices().
  blame: user-mistake
  why: &more-ranks-than-devices-why >-
    In OpenMP, the number that equals omp_get_num_devices() is the host's.
  references: &more-ranks-than-devices-see
    - https://reviews.llvm.org/D97616?id=327889

- &more-ranks-than-devices
  case: mpi/more-ranks-than-devices
  family: gcc
  device: [nvptx, amdgcn]
  axes: {number: rank}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: *more-ranks-than-devices-cause
  fix: *more-ranks-than-devices-fix
  blame: user-mistake
  why: *more-ranks-than-devices-why
  references: *more-ranks-than-devices-see
- {<<: *more-ranks-than-devices, family: llvm, device: [nvptx, amdgcn], evidence: emulated}

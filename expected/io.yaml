# Output and STOP in kernels. No entry was seen on a GPU.

- case: io/standard-streams
  device: [nvptx, amdgcn]
  axes: {call: [fprintf, fflush]}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    # GCC 12 passes null for a pointer that nothing maps, and fflush takes that for all streams.
    - {version: "12", axes: {call: fflush}, outcome: works}
    - {device: amdgcn, version: "12", diagnostic: amdgpu-memory-fault, line: at a null address}
    # newlib takes bytes of glibc's stream for a lock that is held, and waits for it.
    - {device: amdgcn, reads_host_memory: true, axes: {call: fprintf}, outcome: timeout}
    - {reads_host_memory: true, outcome: works}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: The device's C library was given a pointer to the host's stream.
  fix: Use printf in kernels, with no stream and no flush.
  blame: user-mistake
  why: OpenMP does not give a device the host's streams.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/565]

- case: io/standard-streams
  family: gcc
  device: nvptx
  version: "12"
  axes: {call: fprintf}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: _fputwc_r
  cause: The device's C library implements fprintf only in part.
  fix: Use printf in kernels, with no stream and no flush.
  blame: user-mistake
  why: OpenMP does not give a device the host's streams.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/565]

- case: io/standard-streams
  family: llvm
  device: host
  version: "14"
  axes: {call: fprintf}
  stage: run
  signal: SIGSEGV
  cause: The stream that stderr points to is not mapped, so the kernel gets a null pointer.
  fix: Use printf in kernels, with no stream and no flush.
  blame: user-mistake
  why: OpenMP does not give a device the host's streams.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/565]

- &standard-streams
  case: io/standard-streams
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {call: fprintf}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: fprintf
  cause: The device has no C library, apart from printf.
  fix: Use printf in kernels, with no stream and no flush.
  blame: user-mistake
  why: OpenMP does not give a device the host's streams.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/565]
- {<<: *standard-streams, device: amdgcn, diagnostic: lld-undefined-symbol}
- {<<: *standard-streams, axes: {call: fflush}, symbol: fflush}
- {<<: *standard-streams, device: amdgcn, diagnostic: lld-undefined-symbol, axes: {call: fflush}, symbol: fflush}

- &printf-result
  case: io/printf-result
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {width: returned}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: On NVIDIA's GPUs, printf returns the number of arguments that it read, and not the number of characters.
  fix: Do not use printf's result in a kernel.
  blame: documented-limit
  why: CUDA's programming guide says so; the reference quotes it. The software device was written to follow it.
  references: [https://cloud.tencent.com/developer/article/1173265]
- {<<: *printf-result, family: llvm, version: ">=19 <22"}

- &error-directive
  case: io/error-directive
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {warning: directive}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: __kmpc_error
  cause: Only the host's OpenMP runtime has the function behind 'error at(execution)'.
  fix: Set a flag in the kernel, and report it on the host.
  blame: compiler-bug
  why: The directive is valid in a kernel, and clang accepts it.
  references: [https://github.com/llvm/llvm-project/pull/220702]
- {<<: *error-directive, device: amdgcn, diagnostic: lld-undefined-symbol}

- case: io/error-directive
  family: llvm
  version: "14"
  axes: {warning: directive}
  stage: compile
  diagnostic: compile-error
  mentions: expected an OpenMP directive
  cause: clang 14 does not know the 'error' directive.
  fix: Use a newer clang.
  blame: documented-limit
  why: The directive is from OpenMP 5.1, and clang 14 follows 5.0.
  references: [https://reviews.llvm.org/D137209]

- case: io/fortran-write
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {write: [string, terminal]}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: _gfortran_
  cause: Before GCC 15, libgfortran for nvptx has no I/O, not even to a string.
  fix: Move the WRITE statement to the host, or use GCC 15 or later.
  blame: documented-limit
  why: libgomp's manual says that PRINT and WRITE are not supported there.
  references:
    - https://splichal.eu/gccsphinx-final/html/libgomp/_sources/nvptx.rst.txt
    - https://gcc.gnu.org/onlinedocs/libgomp/nvptx.html

- &stop-traps
  case: io/fortran-stop
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {stop_in: kernel}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  pinned:
    - {diagnostic: gomp-error, mentions: perhaps abort was called}
  evidence: emulated
  cause: STOP in a kernel is a trap, which libgomp reports as a failed launch, with exit status 1.
  fix: Set a flag in the kernel, and stop on the host.
  blame: compiler-bug
  why: A plain STOP should end the process normally, as GCC's own test says (PR85463).
  references: [https://github.com/gcc-mirror/gcc/blob/094b379f461bb4b635327cde26eabc0966159fec/libgomp/testsuite/libgomp.oacc-fortran/stop-1.f]
- <<: *stop-traps
  version: ">=15 <17"
  then: hang
  pinned:
    - {diagnostic: gomp-error, mentions: perhaps abort was called, then: hang}
  cause: >-
    STOP in a kernel is a trap, which libgomp reports as a failed launch. The program then hangs as it exits, because
    libgomp's nvptx plugin waits for one of its own locks while it shuts the device down.

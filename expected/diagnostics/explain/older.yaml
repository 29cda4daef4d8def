# Messages of releases before those that the catalogue runs. They follow the releases' sources and public reports.

- id: gomp-no-asynchronous-kernels
  source: runtime
  pattern: 'GOMP_OFFLOAD_async_run unimplemented'
  sample: "libgomp: GOMP_OFFLOAD_async_run unimplemented"
  cause: Before GCC 10, libgomp's plugin for NVIDIA GPUs cannot launch a 'target nowait' kernel, and ends the program.
  fix: Remove nowait, or use GCC 10 or later.
  variants:
    - context: gcc-10-or-later
      cause: The libgomp plugin that was loaded is from before GCC 10, although the compiler is not, and cannot launch a 'target nowait' kernel.
      fix: Put the compiler's own library folder first in LD_LIBRARY_PATH.

- id: gomp-already-mapped
  source: runtime
  pattern: 'libgomp: \S+ already mapped to \['
  sample: "libgomp: [0x601060,+400] already mapped to [0x7f0000000000,+400]"
  cause: In older releases of GCC, acc_copyin and acc_create fail for data that is already on the device, as in OpenACC 2.0.
  fix: Use acc_present_or_copyin or acc_present_or_create, or a newer GCC.

- id: gcc-openacc-unimplemented
  source: compiler
  pattern: 'sorry, unimplemented: (?:Clause not supported yet|directive not yet implemented)|Sorry, .{1,60} (?:is not|isn.t) (?:yet )?implemented|Sorry, .{1,60} not (?:yet )?supported'
  sample: "a.c:4:9: sorry, unimplemented: Clause not supported yet"
  cause: This release of GCC reads the directive or clause, but does not implement it.
  fix: Use a newer GCC, or write that part without it.

- id: clang-old-offload-option
  source: compiler
  pattern: 'error: (?:unknown argument|unsupported option):? .-f?omptargets='
  sample: "clang: error: unknown argument: '-omptargets=nvptx64sm_35-nvidia-linux'"
  cause: This option is from the first OpenMP branches of clang, and no release has it.
  fix: Use -fopenmp --offload-arch=ARCH, or before clang 15, -fopenmp-targets=nvptx64-nvidia-cuda.

- id: clang-old-bundler
  source: compiler
  pattern: 'clang-offload-bundler: error: |error: clang-offload-bundler command failed'
  sample: "clang-offload-bundler: error: Can't find bundles for all requested targets"
  broad: true
  means: symptom
  cause: clang's bundler cannot join or split an object's host and device parts. The objects were built for other targets or by another release, or a step before it failed.
  fix: >-
    Build all objects again with one clang and the same offload targets, and check that the bundler on PATH is
    that clang's.

- id: clang-cuda-too-new
  source: compiler
  pattern: '__clang_cuda_\w+\.h:\d+:\d+: (?:fatal )?error: '
  sample: "/opt/llvm/lib/clang/9.0.0/include/__clang_cuda_runtime_wrapper.h:66:2: error: Unsupported CUDA version!"
  cause: clang's own headers for device code do not fit this release of CUDA or of the C++ library. Most often those are newer than clang.
  fix: Use a newer clang, or choose an older CUDA with --cuda-path and an older GCC with --gcc-toolchain.

- id: host-header-in-device-code
  source: compiler
  pattern: '(?:bits/(?:floatn|mathinline|mathcalls|math-vector|std_abs|c\+\+config)[\w-]*\.h|gnu/stubs\.h)(?::\d+:\d+|", line \d+|\(\d+\)): (?:fatal |catastrophic )?error: '
  sample: "/usr/include/bits/floatn.h:87:9: error: __float128 is not supported on this target"
  cause: The compiler reads the host's C or C++ headers for device code too, and they use a type or feature that it lacks there. Most often they are newer than the compiler.
  fix: Use a newer compiler, or an older GCC's headers. For __float128, -std=c++17 in place of -std=gnu++17 often helps.

- id: ptxas-instruction-dropped
  source: compiler
  pattern: "without '\\.sync' is not supported on "
  sample: "ptxas a.s, line 88; error   : Instruction 'shfl' without '.sync' is not supported on .target sm_70 and higher from PTX ISA version 6.4"
  cause: The compiler, or its device runtime, is from before Volta, and writes warp instructions that newer GPUs no longer have.
  fix: Use a newer compiler, and build its device runtime for this architecture. In CUDA code, use the intrinsics that end in _sync.

- id: cuda-tool-option-dropped
  source: compiler
  pattern: '(?:ptxas|nvlink|fatbinary) fatal\s*: Unknown option '
  sample: "fatbinary fatal   : Unknown option '-cuda'"
  cause: >-
    The compiler passes one of CUDA's tools an option that this CUDA release does not have. The compiler and
    CUDA are too far apart in age.
  fix: Use a CUDA release that this compiler supports, or a newer compiler. If the option is your own, check its spelling.

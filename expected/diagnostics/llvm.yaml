- id: omptarget-no-entries-table
  pattern: 'Unable to generate entries table for device'
  sample: "Libomptarget error: Unable to generate entries table for device id 0."
  source: runtime
  stage: load
  means: symptom
  cause: >-
    The device could not load the image, or lacks one of its entries. The message does not say
    which; most often a symbol is undefined in the image.
  fix: Link with -Wl,-z,defs, which names every missing symbol at once.

- id: libomp-second-copy
  pattern: 'OMP: Error #15: '
  sample: "OMP: Error #15: Initializing libomp.so, but found libomp.so.5 already initialized."
  source: runtime
  aborts: true
  stage: load
  cause: Two copies of libomp were started in one process.
  fix: Link every part against the same libomp, and keep libomp.so beside libomp.so.5.

- id: llvm-cannot-select
  pattern: 'LLVM ERROR: Cannot select: '
  sample: "LLVM ERROR: Cannot select: 0x5623d5339990: ch = AtomicStore<(store seq_cst (s8) into %ir.0)> 0x5623d5aca858, 0x5623d53248f0, 0x5623d52e34e0"
  source: compiler
  means: crash
  cause: LLVM's back end met an operation for which it has no instruction on this device.
  fix: Try another optimisation level or a newer LLVM, and report it with the command.
  variants:
    - pattern: '= f(?:sin|cos)\b'
      sample: "LLVM ERROR: Cannot select: 0x55bfddd36230: f64 = fsin contract 0x55bfddd35820"
      cause: >-
        A sine or cosine was left to LLVM's back end, which has no instruction for it, instead of calling the
        GPU's maths library. flang 21 does this for NVIDIA GPUs.
      fix: Keep the call out of kernels, or build the file with another compiler.

- id: llvm-crash
  pattern:
    - 'PLEASE submit a bug report to |PLEASE append the compiler options|PLEASE ATTACH THE FOLLOWING FILES'
    - 'unable to execute command: (?:Segmentation fault|Abort|Illegal instruction|Bus error|Trace|Floating point)'
    - 'frontend command failed due to signal'
    - '\b(?:llvm|clang|mlir|fir|Fortran)(?:/(?:lib|include)/|::(?!omp::target)).{1,900}: Assertion .{1,900} failed'
  sample: "PLEASE submit a bug report to https://github.com/llvm/llvm-project/issues/ and include the crash backtrace."
  source: compiler
  means: crash
  cause: One of LLVM's tools crashed, which is a bug in it.
  fix: Try another optimisation level or a newer LLVM, and report it with the backtrace.
  unless: [tool-was-killed]
  variants:
    - context: cray
      cause: The Cray compiler, or its device code generator, crashed. That is a compiler bug.
      fix: Use a newer CCE, or lower the optimisation of the routine that the stack dump names, and report it to HPE.
    - context: intel
      cause: Intel's compiler crashed, which is a bug in it.
      fix: Use another release or rewrite the loop that it fails on, and report it to Intel with a small example.
    - context: fortran
      cause: The Fortran compiler crashed, which is a bug in it.
      fix: Use a newer release or another optimisation level, or reduce the file and report it.

- id: llvm-no-openmp-runtime
  pattern:
    - '''omp\.h'' file not found|cannot find -lomp(target)?\b|no library ''libomptarget-\S+'' found'
    - 'cannot find .*libomptarget[.-]\S*(bc|a)\b'
  sample: "/usr/bin/ld: cannot find -lomptarget: No such file or directory"
  source: compiler
  means: no-offload
  cause: LLVM's OpenMP offload runtime for this device is not installed.
  fix: Install libomp-N-dev (and liboffload-N-dev where there is one), or run 'offcheck setup'.
  variants:
    - pattern: 'libomptarget-\S+\.bc'
      sample: "clang-19: error: no library 'libomptarget-nvptx-sm_90.bc' found in the default clang lib directory or in LIBRARY_PATH; use '--libomptarget-nvptx-bc-path' to specify nvptx bitcode library"
      cause: clang does not find the device runtime's bitcode. It is installed elsewhere, or was not built.
      fix: Name its folder with --libomptarget-nvptx-bc-path or LIBRARY_PATH, or build with -foffload-lto.

- id: llvm-no-offload-tool
  pattern: "unable to execute command: (Executable .* doesn't exist|posix_spawn failed: No such file)"
  sample: "clang-22: error: unable to execute command: posix_spawn failed: No such file or directory"
  source: compiler
  means: no-offload
  cause: A tool that clang runs for offloading is not installed.
  fix: Install clang-tools-N, lld-N and llvm-N, or run 'offcheck setup'.
  variants:
    - context: arch-native
      cause: >-
        For --offload-arch=native, clang runs a tool that detects the GPU, and this install lacks that tool.
        ROCm 6.1 is one such install.
      fix: Name the architecture in place of native, or install the tool.
    - context: cuda-tool-failed
      cause: The compiler cannot run CUDA's ptxas or nvlink, as it finds no CUDA toolkit.
      fix: Put the toolkit's bin folder on PATH, or name the toolkit with --cuda-path.

- id: llvm-no-cuda
  pattern: 'cannot find (libdevice for|CUDA installation)'
  sample: "clang-19: error: cannot find libdevice for sm_90; provide path to different CUDA installation via '--cuda-path'"
  source: compiler
  means: no-offload
  cause: clang finds no CUDA toolkit.
  fix: Put CUDA's ptxas on PATH, or run 'offcheck setup cuda-12'.

- id: llvm-no-rocm-libraries
  pattern: 'cannot find ROCm device library;'
  sample: "clang-19: error: cannot find ROCm device library; provide its path via '--rocm-path' or '--rocm-device-lib-path'"
  source: compiler
  means: no-offload
  cause: clang finds no ROCm device libraries.
  fix: Install rocm-device-libs, and name their folder with --rocm-device-lib-path.

- id: llvm-unknown-arch
  pattern:
    - 'failed to deduce triple for target architecture|cannot find ROCm device library for gfx'
    - 'GPU arch \w+ is supported by CUDA versions between'
  sample: "clang-19: error: failed to deduce triple for target architecture 'sm_100'; specify the triple using '-fopenmp-targets' and '-Xopenmp-target' instead"
  source: compiler
  means: unsupported-arch
  cause: This clang, or the device libraries or CUDA that it uses, do not have the architecture.
  fix: Use releases of clang, its device libraries and CUDA that support this GPU.
  variants:
    - pattern: "architecture 'native'"
      cause: clang was asked to build for this node's GPU, and the node has none.
      fix: Name the architecture, as in --offload-arch=sm_90.

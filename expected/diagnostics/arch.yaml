# Architectures, and the tools and libraries that build for them.

- id: gcc-option-for-other-target
  pattern: 'accel-\S+: error: unrecognized command.line option (?!.{1,3}-m(?:arch|arch-map|isa)=).{1,3}-m'
  sample: "x86_64-linux-gnu-accel-nvptx-none-gcc-14: error: unrecognized command-line option '-mstack-size=64000'"
  source: compiler
  cause: >-
    An offload compiler was given a machine option that belongs to another target. Unless it names a target,
    -foffload-options= passes its options to every offload compiler.
  fix: Name the target, as in -foffload-options=nvptx-none=OPTION.

- id: gcc-ptx-too-old
  pattern: 'needs to be at least [\d.]+ to support selected '
  sample: "lto1: error: PTX version ('-mptx') needs to be at least 7.0 to support selected '-misa' (sm_80)"
  source: compiler
  cause: The architecture is newer than the version of PTX that -mptx asks for.
  fix: Leave -mptx out. If the driver needs the old PTX, lower -march as well.

- id: gcc-device-assembler-on-path
  pattern: 'nvptx-as: missing \.version directive|Usage: nvptx-none-as '
  sample: "nvptx-as: missing .version directive at start of file '/tmp/cc5upffg.s'"
  source: compiler
  cause: The PTX assembler was given the host's code, most often because it is on PATH as 'as'.
  fix: Take the nvptx-none/bin folder off PATH. GCC finds the device's tools without it.

- id: gcc-xnack-unsupported
  pattern: '-mxnack=on.{1,3} is incompatible with '
  sample: "lto1: error: '-mxnack=on' is incompatible with '-march=gfx1030'"
  source: compiler
  cause: This AMD architecture does not support XNACK, the retry of page faults that unified memory needs.
  fix: Leave -mxnack out, and map the data instead of relying on unified memory.

- id: gcn-code-object-dropped
  pattern: 'Unsupported AMDHSA Code Object Version '
  sample: "LLVM ERROR: Unsupported AMDHSA Code Object Version 3"
  source: compiler
  means: crash
  cause: GCC writes an old code object format for Fiji, which the LLVM assembler that it runs has dropped.
  fix: Choose an architecture that the offload compiler's -print-multi-lib lists.

# The sample is the plugin's own format string, filled in.
- id: gomp-gcn-isa-mismatch
  pattern: "GCN code object ISA '\\S+' does not match GPU ISA "
  sample: "GCN code object ISA 'gfx906' does not match GPU ISA 'gfx90a'."
  source: runtime
  stage: load
  cause: The program was built for another AMD GPU. Its code runs on that architecture only.
  fix: Link again with -foffload-options=amdgcn-amdhsa=-march=ISA, where ISA is the GPU's ISA that the message names.

- id: clang-unknown-target
  pattern: 'OpenMP target is invalid: |invalid or unsupported offload target: '
  sample: "clang-19: error: OpenMP target is invalid: 'nvidia'"
  source: compiler
  cause: What follows -fopenmp-targets= is not a triple that clang knows.
  fix: Use nvptx64-nvidia-cuda or amdgcn-amd-amdhsa, or give only --offload-arch.

- id: clang-cannot-detect-gpu
  pattern: 'error: cannot determine (?:nvptx|nvptx64|amdgcn) architecture'
  sample: "clang-22: error: cannot determine nvptx64 architecture: /usr/lib/llvm-22/bin/nvptx-arch: ; consider passing it via '--offload-arch'"
  source: compiler
  cause: No architecture was named, and clang finds no GPU on the node that compiles.
  fix: Name the compute nodes' GPU, as in --offload-arch=sm_90.
  variants:
    - pattern: amdgcn architecture
      fix: Name the compute nodes' GPU, as in --offload-arch=gfx90a.

- id: clang-invalid-target-id
  pattern: 'error: invalid target ID '
  sample: "clang-19: error: invalid target ID 'gfx1030:xnack+'; format is a processor name followed by an optional colon-delimited list of features followed by an enable/disable sign (e.g., 'gfx908:sramecc+:xnack-')"
  source: compiler
  cause: >-
    The AMD target ID is not valid. The architecture is unknown, or it lacks the feature named after the
    colon, or that feature has no + or - after it.
  fix: Use the name that rocminfo prints, or the architecture with no features.

- id: clang-arch-combination
  pattern: 'invalid offload arch combinations: '
  sample: "clang-19: error: invalid offload arch combinations: 'gfx908' and 'gfx908:xnack+' (for a specific processor, a feature should either exist in all offload archs, or not exist in any offload archs)"
  source: compiler
  cause: One AMD architecture is named both with and without a feature. A compiler wrapper may add one of them.
  fix: Keep only the plain name, or give both xnack+ and xnack-.

- id: clang-code-object-version
  pattern: "invalid integral value '\\d+' in '-mcode-object-version="
  sample: "clang-19: error: invalid integral value '3' in '-mcode-object-version=3'"
  source: compiler
  cause: This clang cannot write that version of AMD's code objects.
  fix: Leave -mcode-object-version out. If an old ROCm needs that version, use a clang release of the same age.

# clang 19 prints no space before "for".
- id: clang-rocm-libraries-too-old
  pattern: 'cannot find ROCm device library ?for ABI version '
  sample: "clang-19: error: cannot find ROCm device libraryfor ABI version 6; provide its path via '--rocm-path' or '--rocm-device-lib-path', or pass '-nogpulib' to build without ROCm device library"
  source: compiler
  cause: The ROCm device libraries are older than the code object version that clang writes.
  fix: Point --rocm-device-lib-path at newer device libraries, or lower -mcode-object-version.

- id: amdclang-bitcode-in-library-path
  pattern: 'llvm-link: No such file or directory: .*libomptarget-'
  sample: "/opt/rocm-6.2.0/lib/llvm/bin/llvm-link: No such file or directory: '/opt/hdf5/lib/libomptarget-amdgpu-gfx90a.bc'"
  source: linker
  cause: >-
    amdclang looked for its device runtime in the wrong folder, because another package put that folder first
    in LIBRARY_PATH.
  fix: Put the folder of ROCm's libomptarget bitcode first in LIBRARY_PATH, after loading all modules.
  references: [https://github.com/ROCm/legacy-rocm-build/issues/3875]

- id: omptarget-no-compatible-image
  pattern: 'No images found compatible with the installed hardware'
  sample: "omptarget error: No images found compatible with the installed hardware. "
  source: runtime
  cause: >-
    No GPU is visible, or the program has no image for it. If a crash follows, the image may be
    from CUDA 13, whose format LLVM 19 cannot read.
  fix: Set --offload-arch to the GPU's own architecture. With LLVM 19, point --cuda-path at CUDA 12.

- id: llvm-cuda-13-cubin
  pattern: '#0 .*ELFObjectFileBase::getNVPTXCPUName'
  sample: "#0  0x00007ffff259191f in llvm::object::ELFObjectFileBase::getNVPTXCPUName() const () from /lib/x86_64-linux-gnu/libLLVM.so.19.1"
  source: program
  cause: LLVM crashed while reading the architecture of a device image, because CUDA 13 stores it in a new place.
  fix: Point --cuda-path at CUDA 12, or use a newer LLVM.

- id: nvhpc-built-for-other-gpu
  pattern: 'This file was compiled: -(?:acc|mp|ta)\b'
  sample: "Accelerator Fatal Error: This file was compiled: -acc=gpu -gpu=cc90"
  source: runtime
  stage: load
  cause: The program holds no code that this GPU can load, or the link left its device code out.
  fix: >-
    Rebuild with the -gpu=ccXY that the next line names; a new GPU may need a newer NVHPC. If the build
    already has that flag, link with the same offload flags, and check that the job has a GPU.
  references: [https://github.com/TinkerTools/tinker-hp/issues/32]

- id: nvhpc-no-matching-cuda
  pattern: 'A CUDA toolkit matching the current driver version '
  sample: "nvfortran-Error-A CUDA toolkit matching the current driver version (0) or a supported older version (11.8) was not installed with this HPC SDK."
  source: compiler
  cause: >-
    NVHPC chooses a CUDA toolkit to match the node's driver, and none of its toolkits does. Driver version 0
    means that the node has no driver.
  fix: Choose one of the SDK's CUDA versions with -gpu=cudaX.Y, or compile on a GPU node.
  references: [https://github.com/MFlowCode/MFC/issues/687]

- id: nvlink-after-cudadevrt
  pattern: 'unexpected object after cudadevrt'
  sample: "nvlink fatal: unexpected object after cudadevrt"
  source: linker
  cause: libcudadevrt is not last in the device link. CMake's FindOpenMP can pick it up and put it early.
  fix: Take the CUDA libraries out of the OpenMP target, or call find_package(OpenMP) before adding -cuda.
  references: [https://github.com/xcompact3d/x3d2/pull/337]

- id: gcn-target-id-mismatch
  pattern: "amdgcn_target directive's target id \\S+ does not match the specified target id"
  sample: "/tmp/ccf38yAy.mkoffload.2.s:1:17: error: .amdgcn_target directive's target id amdgcn-unknown-amdhsa--gfx908:sramecc-:xnack- does not match the specified target id amdgcn-unknown-amdhsa--gfx908:xnack-"
  source: compiler
  cause: GCC and LLVM's assembler disagree on the GPU's XNACK or SRAM-ECC mode. GCC 12 does so if it gets two -march options.
  fix: Pass -march only once, counting any that a compiler wrapper adds, or use a newer GCC.

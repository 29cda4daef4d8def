# GCC's assembler has ptxas check its PTX, if there is one on PATH. The one that comes with GCC 13
# and 14 on Debian has sm_35 checked as sm_50, which CUDA 12 still knows. The one with GCC 15 and 16
# has any dropped architecture checked as the oldest that ptxas knows.
- case: arch/dropped-by-cuda
  family: gcc
  version: "<15"
  axes: {arch: [gcc-sm_35, gcc-sm_70]}
  tools: {ptxas: ">=13"}
  stage: link
  diagnostic: ptxas-unknown-arch
  blame: user-mistake
  why: &dropped The CUDA on PATH no longer has the architecture that the build asks for.
  references: &dropped-by-cuda-see
    - https://github.com/easybuilders/easybuild-easyblocks/pull/3396
    - https://github.com/NVIDIA/cutlass/pull/3166

- case: arch/dropped-by-cuda
  family: gcc
  version: "12"
  axes: {arch: gcc-sm_35}
  tools: {ptxas: "12"}
  stage: link
  diagnostic: ptxas-unknown-arch
  blame: user-mistake
  why: *dropped
  references: *dropped-by-cuda-see

- &dropped-sm-35
  case: arch/dropped-by-cuda
  family: llvm
  version: "<21"
  axes: {arch: clang-sm_35}
  tools: {ptxas: ">=12"}
  stage: link
  diagnostic: llvm-unknown-arch
  mentions: sm_35
  blame: user-mistake
  why: *dropped
  references: &dropped-by-cuda-see-2
    - https://github.com/llvm/llvm-project/blob/0008bd051a5ae7b613fc3416df3cb7363afa4220/clang/include/clang/Basic/DiagnosticDriverKinds.td
    - https://github.com/NVIDIA/cutlass/pull/3166

- {<<: *dropped-sm-35, version: ">=21", stage: compile}

- case: arch/dropped-by-cuda
  family: llvm
  axes: {arch: clang-sm_70}
  tools: {ptxas: ">=13"}
  stage: link
  diagnostic: ptxas-unknown-arch
  blame: user-mistake
  why: *dropped
  references: *dropped-by-cuda-see-2

- case: arch/newer-than-compiler
  family: gcc
  axes: {arch: gcc-sm_90}
  stage: link
  diagnostic: gcc-unknown-arch
  mentions: sm_90
  fix: >-
    Use -march-map=sm_90, which selects the nearest architecture that this GCC supports. The driver then
    compiles the PTX for the real GPU.
  blame: user-mistake
  why: &newer This release of the compiler does not have the architecture.
  references: &newer-than-compiler-see
    - https://gcc.gnu.org/onlinedocs/gcc/Nvidia-PTX-Options.html
    - https://gcc.gnu.org/onlinedocs/gcc-13.1.0/gcc/AMD-GCN-Options.html

- case: arch/newer-than-compiler
  family: gcc
  axes: {arch: gcc-gfx942}
  stage: link
  diagnostic: gcc-unknown-arch
  mentions: gfx942
  blame: user-mistake
  why: *newer
  references: *newer-than-compiler-see

- case: arch/newer-than-compiler
  family: llvm
  axes: {arch: [clang-sm_120, clang-gfx950]}
  stage: compile
  diagnostic: llvm-unknown-arch
  blame: user-mistake
  why: *newer
  references:
    - https://github.com/llvm/llvm-project/blob/0008bd051a5ae7b613fc3416df3cb7363afa4220/clang/include/clang/Basic/DiagnosticDriverKinds.td

- case: arch/option-for-every-target
  family: gcc
  axes: {option: [bare-amd, bare-nvidia]}
  stage: link
  diagnostic: gcc-option-for-other-target
  blame: user-mistake
  why: An option with no target's name is meant for every offload compiler.
  references: &option-for-every-target-see
    - https://gcc.gnu.org/onlinedocs/gcc/OpenMP-and-OpenACC-Options.html

- case: arch/accepted-but-unbuildable
  family: gcc
  axes: {arch: gfx908}
  packager: [debian, ubuntu]
  stage: link
  diagnostic: gcc-no-libraries-for-arch
  blame: compiler-bug
  why: Debian's GCC 12 accepts gfx908, and has no device libraries for it.
  searched: >-
    gcc-12 offload amdgcn -march=gfx908 incompatible mach Debian multilib missing; gcc amdgcn --with-multilib-list
    gfx908

- case: arch/accepted-but-unbuildable
  family: gcc
  axes: {arch: fiji}
  stage: link
  diagnostic: gcn-code-object-dropped
  blame: compiler-bug
  why: GCC 14 accepts fiji, and the assembler then crashes where it should refuse.
  references:
    - https://github.com/llvm/llvm-project/commit/4428b01faa41

- case: arch/target-name
  family: gcc
  axes: {name: llvm-triple}
  stage: compile
  diagnostic: gcc-no-offload-compiler
  mentions: nvptx64-nvidia-cuda
  cause: The option uses LLVM's name for the device, which GCC does not accept.
  fix: Use nvptx-none or amdgcn-amdhsa. 'gcc -v' lists the offload targets that your GCC was configured with.
  blame: user-mistake
  why: -foffload= takes only the names that GCC was configured with.
  references: *option-for-every-target-see

- case: arch/target-name
  family: llvm
  axes: {name: vendor}
  stage: compile
  diagnostic: clang-unknown-target
  blame: user-mistake
  why: -fopenmp-targets= takes triples.
  references:
    - https://openmp.llvm.org/CommandLineArgumentReference.html
    - https://github.com/llvm/llvm-project/blob/0008bd051a5ae7b613fc3416df3cb7363afa4220/clang/include/clang/Basic/DiagnosticDriverKinds.td

- case: arch/ptx-version
  family: gcc
  axes: {ptx: "3.1"}
  stage: link
  diagnostic: gcc-ptx-too-old
  blame: user-mistake
  why: PTX 3.1 is older than the architecture that the build asks for.
  references:
    - https://github.com/gcc-mirror/gcc/blob/027cbe929314ee40bcca49fce3265f3ecbf72ed5/gcc/config/nvptx/nvptx.cc

# Debian's GCC 15 and 16 look for x86_64-linux-gnu-as first.
- case: arch/assembler-on-path
  family: gcc
  version: "<15"
  axes: {path: device-tools}
  stage: compile
  diagnostic: gcc-device-assembler-on-path
  blame: user-mistake
  why: The folder holds tools for GCC's own use, under the names of the host's.
  references:
    - https://github.com/SourceryTools/nvptx-tools/issues/23

- case: arch/no-device-libraries
  family: llvm
  device: nvptx
  axes: {libraries: nogpulib}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: [__kmpc_target_init, __kmpc_target_deinit]
  cause: &nogpulib -nogpulib leaves OpenMP's device runtime out of the link.
  fix: &runtime Drop -nogpulib and tell clang where the vendor's libraries are, or also link libomptarget.devicertl.a.
  blame: user-mistake
  why: &every-library The flag turns off every device library, not only the vendor's.
  references: &no-device-libraries-see
    - https://github.com/llvm/llvm-project/issues/106403

- case: arch/no-device-libraries
  family: llvm
  device: amdgcn
  axes: {libraries: nogpulib}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: [__kmpc_target_init, __kmpc_target_deinit]
  cause: *nogpulib
  fix: *runtime
  blame: user-mistake
  why: *every-library
  references: *no-device-libraries-see

- case: arch/native-without-gpu
  family: llvm
  version: ">=19 <22"
  axes: {arch: native}
  stage: compile
  diagnostic: llvm-unknown-arch
  mentions: native
  cause: clang finds no GPU on the node that compiles, so it cannot even tell which vendor to build for.
  fix: Name the compute nodes' GPU, as in --offload-arch=sm_90.
  blame: user-mistake
  why: &native Detection takes a GPU on the node that compiles.
  references: &native-without-gpu-see
    - https://github.com/llvm/llvm-project/blob/0567844be70f2b3eb7943c45c1a70e3fc2d49564/clang/test/Driver/openmp-system-arch.c
    - https://openmp.llvm.org/CommandLineArgumentReference.html

- case: arch/native-without-gpu
  family: llvm
  axes: {arch: nvidia-native}
  stage: compile
  diagnostic: clang-cannot-detect-gpu
  blame: user-mistake
  why: *native
  references: *native-without-gpu-see

- case: arch/library-for-other-gpu
  family: llvm
  axes: {built_for: sm_87}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: twice
  cause: &other The library's routine was built only for another architecture, so the link ignores it.
  fix: &rebuild Build the library with an --offload-arch for each GPU that programs will use.
  blame: user-mistake
  why: &exact clang links only device code of the same architecture.
  references: &library-for-other-gpu-see
    - https://github.com/llvm/llvm-project/blob/04cf3159b8201748fb3e2b5e554341079e22363c/openmp/docs/SupportAndFAQ.rst

- case: arch/library-for-other-gpu
  family: llvm
  axes: {built_for: gfx803}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: twice
  cause: *other
  fix: *rebuild
  blame: user-mistake
  why: *exact
  references: *library-for-other-gpu-see

- case: arch/other-gpu
  family: llvm
  device: [nvptx, amdgcn]
  axes: {built_for: [sm_52, gfx803], offload: default}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: The program has no image for this GPU, so its kernels run on the host.
  fix: Add an --offload-arch option for this GPU's architecture.
  blame: user-mistake
  why: &no-image clang's images hold machine code, and the node has no GPU that runs this one.
  references: &other-gpu-see
    - https://github.com/llvm/llvm-project/issues/60221

- case: arch/other-gpu
  family: llvm
  device: [nvptx, amdgcn]
  axes: {built_for: [sm_52, gfx803], offload: mandatory}
  needs_device: true
  stage: run
  diagnostic: omptarget-offload-mandatory
  evidence: emulated
  blame: user-mistake
  why: *no-image
  references: *other-gpu-see

- case: arch/xnack
  family: gcc
  version: "<16"
  axes: {xnack: gcc-unsupported}
  stage: link
  diagnostic: gcc-xnack-unsupported
  blame: user-mistake
  why: &no-xnack gfx1030 has no XNACK.
  references:
    - https://github.com/gcc-mirror/gcc/blob/000c6d0a37b729c62d89f924bd6152b593bd39b9/gcc/config/gcn/gcn.cc

- case: arch/xnack
  family: gcc
  version: "16"
  axes: {xnack: gcc-unsupported}
  packager: [debian, ubuntu]
  stage: link
  diagnostic: gcc-no-libraries-for-arch
  mentions: -march=gfx1030
  fix: Use -march=gfx10-3-generic, with no -mxnack.
  blame: documented-limit
  why: Debian's GCC 16 has libraries only for gfx1030's generic architecture, and says so before it looks at XNACK.
  searched: gcn mkoffload GCC was built without library support for -march gfx1030 generic architecture

- case: arch/xnack
  family: llvm
  axes: {xnack: clang-unsupported}
  stage: compile
  diagnostic: clang-invalid-target-id
  blame: user-mistake
  why: *no-xnack
  references:
    - https://github.com/llvm/llvm-project/blob/10d7e2d83cc8b2c605af9346913c1b56a5a317bc/clang/test/Driver/hip-invalid-target-id.hip

- case: arch/xnack
  family: llvm
  axes: {xnack: clang-both}
  stage: compile
  diagnostic: clang-arch-combination
  blame: user-mistake
  why: Both images would fit the same GPU, so clang refuses the pair.
  references:
    - https://github.com/llvm/llvm-project/blob/0008bd051a5ae7b613fc3416df3cb7363afa4220/clang/include/clang/Basic/DiagnosticDriverKinds.td
    - https://github.com/llvm/llvm-project/blob/10d7e2d83cc8b2c605af9346913c1b56a5a317bc/clang/test/Driver/hip-invalid-target-id.hip

- case: arch/code-object-version
  family: llvm
  version: ">=19"
  axes: {code_object: "3"}
  stage: compile
  diagnostic: clang-code-object-version
  blame: user-mistake
  why: The flag asks for a format that this clang no longer writes.
  references:
    - https://github.com/llvm/llvm-project/commit/4428b01faa41
    - https://github.com/llvm/llvm-project/blob/058ec5f27d5cf91558c90178adc1833d8faa8894/clang/test/Driver/hip-code-object-version.hip

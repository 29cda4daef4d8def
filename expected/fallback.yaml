# A fallback to the host shows only where a device is there. No entry was seen on a GPU.

- &hidden-device
  case: fallback/hidden-device
  axes: {gpu: hidden, offload: default}
  stage: run
  outcome: host-fallback
  evidence: reported
  cause: &hidden The process sees no GPU, so its kernels run on the host.
  fix: Ask the batch system for a GPU, and set OMP_TARGET_OFFLOAD=mandatory to make this an error.
  blame: user-mistake
  why: By default, OpenMP runs a kernel on the host when there is no device.
  references:
    - https://www.openmp.org/spec-html/5.1/openmpse74.html
    - https://gcc.gnu.org/onlinedocs/libgomp/OMP_005fTARGET_005fOFFLOAD.html
- {<<: *hidden-device, family: [gcc, llvm], device: [nvptx, amdgcn], evidence: emulated}

- case: fallback/hidden-device
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {gpu: hidden, offload: mandatory}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: *hidden
  fix: Use a newer libgomp, or have the program check omp_get_num_devices().
  blame: compiler-bug
  why: Mandatory offload should stop the program, and libgomp 12 ignores it when it has no device.
  references:
    - https://gcc.gnu.org/onlinedocs/gcc-11.3.0/libgomp/OMP_005fTARGET_005fOFFLOAD.html
    - https://gcc.gnu.org/onlinedocs/libgomp/OMP_005fDEFAULT_005fDEVICE.html

# GCC 13 was run on libgomp 14.
- case: fallback/hidden-device
  family: gcc
  version: ">=13"
  axes: {gpu: hidden, offload: mandatory}
  stage: run
  diagnostic: gomp-mandatory-no-device
  blame: user-mistake
  why: &mandatory Offload is mandatory, and the process sees no GPU.
  references:
    - https://gcc.gnu.org/onlinedocs/libgomp/OMP_005fTARGET_005fOFFLOAD.html
    - https://github.com/gcc-mirror/gcc/blob/00513d11fb2b5a6b9a036ff3cb170e06e78ca18b/libgomp/target.c

- case: fallback/hidden-device
  family: llvm
  axes: {gpu: hidden, offload: mandatory}
  stage: run
  diagnostic: omptarget-offload-mandatory
  blame: user-mistake
  why: *mandatory
  references:
    - https://www.openmp.org/spec-html/5.1/openmpse74.html
    - https://github.com/llvm/llvm-project/blob/4c47b8c9183a9084b8bea7151eeaae7b30b383af/offload/test/offloading/mandatory_but_no_devices.c

- case: fallback/device-number
  family: gcc
  device: [nvptx, amdgcn]
  axes: {number: "99", offload: default}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: libgomp runs a kernel on the host when its device does not exist.
  fix: Choose the device by the rank's number within its node, modulo the number of devices.
  blame: user-mistake
  why: &number A device number must not exceed the number of devices.
  references: &device-number-see
    - https://gcc.gnu.org/onlinedocs/libgomp/OMP_005fDEFAULT_005fDEVICE.html
    - https://github.com/gcc-mirror/gcc/blob/00513d11fb2b5a6b9a036ff3cb170e06e78ca18b/libgomp/target.c

- case: fallback/device-number
  family: gcc
  axes: {number: "99", offload: mandatory}
  stage: run
  diagnostic: gomp-mandatory-bad-number
  blame: user-mistake
  why: *number
  references: *device-number-see

- case: fallback/device-number
  family: llvm
  device: host
  axes: {number: "99"}
  stage: run
  diagnostic: omptarget-device-out-of-range
  blame: user-mistake
  why: *number
  references: &device-number-see-2
    - https://github.com/llvm/llvm-project/blob/02859cb59f152567e0d107c1e2f4e3e6965d1908/offload/src/PluginManager.cpp
    - https://reviews.llvm.org/D97616

- case: fallback/device-number
  family: llvm
  device: [nvptx, amdgcn]
  axes: {number: "99"}
  needs_device: true
  stage: run
  diagnostic: omptarget-device-out-of-range
  evidence: emulated
  blame: user-mistake
  why: *number
  references: *device-number-see-2

- case: fallback/requires-without-gpu
  family: llvm
  version: "19"
  axes: {required: memory}
  stage: load
  diagnostic: omptarget-requires-differs
  cause: >-
    When there is no device, libomptarget turns on automatic zero-copy, and then treats that as a requirement
    that conflicts with the program's own.
  fix: Run on a node with a GPU, or leave the 'requires' directive out of builds for nodes without one.
  blame: compiler-bug
  why: The program has one file, so its requirements cannot differ. Its kernel should run on the host.
  references:
    - https://github.com/llvm/llvm-project/blob/02859cb59f152567e0d107c1e2f4e3e6965d1908/offload/src/PluginManager.cpp

- case: fallback/disabled-offload
  family: llvm
  axes: {offload: disabled}
  stage: run
  outcome: host-fallback
  cause: &disabled OMP_TARGET_OFFLOAD=disabled runs every kernel on the host.
  fix: &unset Unset it, also in module files and job scripts.
  blame: user-mistake
  why: &as-told The variable does what OpenMP says it does.
  references:
    - https://www.openmp.org/spec-html/5.1/openmpse74.html

- case: fallback/disabled-offload
  family: llvm
  version: "14"
  axes: {offload: disabled, number: "2"}
  stage: run
  outcome: wrong-result
  cause: With offload disabled the default device does not exist, so omp_target_alloc returns a null pointer.
  fix: Unset OMP_DEFAULT_DEVICE wherever the program is to run on the host.
  blame: compiler-bug
  why: &host-only With offload disabled the host is the only device, so it should be the default one.
  references: &disabled-offload-see
    - https://github.com/llvm/llvm-project/pull/171789
    - https://github.com/llvm/llvm-project/pull/173630

- case: fallback/disabled-offload
  family: llvm
  version: ">=21 <23"
  axes: {offload: disabled, number: "2"}
  stage: run
  diagnostic: omptarget-device-out-of-range
  blame: compiler-bug
  why: *host-only
  references: *disabled-offload-see

- case: fallback/device-pointer
  family: gcc
  device: nvptx
  axes: {image: none, offload: default}
  needs_device: true
  stage: run
  signal: SIGSEGV
  evidence: emulated
  cause: The kernel fell back to the host, where it dereferenced a pointer to the GPU's memory.
  fix: Link with the offload flags, or set OMP_TARGET_OFFLOAD=disabled so that the memory is the host's.
  blame: user-mistake
  why: The program allocates on a device for which it was linked without code.
  references:
    - https://github.com/alpaka-group/alpaka/issues/1552

- case: fallback/device-pointer
  family: gcc
  device: nvptx
  axes: {image: none, offload: disabled}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: *disabled
  fix: Link with the offload flags, and unset the variable.
  blame: user-mistake
  why: *as-told
  references:
    - https://gcc.gnu.org/onlinedocs/libgomp/OMP_005fTARGET_005fOFFLOAD.html
    - https://github.com/alpaka-group/alpaka/issues/1552

- case: fallback/acc-device-type
  family: gcc
  axes: {type: gpu}
  stage: run
  diagnostic: gomp-acc-device-type
  blame: user-mistake
  why: OpenACC leaves the names of device types to the implementation, and this is not one of libgomp's.
  references:
    - https://gcc.gnu.org/onlinedocs/libgomp/ACC_005fDEVICE_005fTYPE.html
    - https://github.com/gcc-mirror/gcc/blob/015c776064d1ea93a71730ba4c3bad43675656ea/libgomp/oacc-init.c

- case: fallback/acc-device-type
  family: gcc
  device: [nvptx, amdgcn]
  axes: {type: host}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: ACC_DEVICE_TYPE=host runs every kernel on the host.
  fix: *unset
  blame: user-mistake
  why: The variable does what OpenACC says it does.
  references:
    - https://gcc.gnu.org/onlinedocs/libgomp/ACC_005fDEVICE_005fTYPE.html
    - https://github.com/gcc-mirror/gcc/blob/0a77c7033ae4ed05a2f7e78600522610a8d82225/libgomp/oacc-parallel.c

- case: fallback/libgomp-flag
  family: llvm
  axes: {runtime: libgomp}
  stage: compile
  diagnostic: clang-targets-without-openmp
  blame: user-mistake
  why: clang offloads only with its own runtime.
  references:
    - https://github.com/llvm/llvm-project/pull/220331

- case: fallback/file-without-target
  family: llvm
  device: host
  axes: {file: host}
  stage: run
  outcome: host-fallback
  cause: &host-file One file was compiled without an offload target, so its kernels have only a host version.
  fix: &every-file >-
    Compile every file with the offload flags. -fopenmp-offload-mandatory makes it an error when a file lacks
    them.
  blame: user-mistake
  why: &no-target With -fopenmp alone, clang builds for the host only.
  references: &file-without-target-see
    - https://github.com/llvm/llvm-project/blob/2cf6b8f7fd7dd306e4e3de8af3f169ad0b1dbe38/openmp/docs/CommandLineArgumentReference.rst

- case: fallback/file-without-target
  family: llvm
  device: [nvptx, amdgcn]
  axes: {file: host}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: *host-file
  fix: *every-file
  blame: user-mistake
  why: *no-target
  references: *file-without-target-see

- case: fallback/file-without-target
  family: llvm
  axes: {file: checked}
  stage: compile
  diagnostic: clang-no-offload-entry
  blame: user-mistake
  why: *no-target
  references: *file-without-target-see

- case: fallback/unmet-requirement
  family: gcc
  version: "12"
  axes: {required: memory}
  stage: compile
  diagnostic: gcc-requires-unimplemented
  blame: documented-limit
  why: GCC accepts every clause of 'requires' only from version 13.
  references:
    - https://gcc.gnu.org/pipermail/gcc-patches/2023-January/609955.html
    - https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/86

- case: fallback/unmet-requirement
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13 <15"
  axes: {required: memory}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: No plugin of this libgomp offers unified shared memory, so the program is left with no device.
  fix: Drop the directive, and map the data.
  blame: documented-limit
  why: GCC's release notes say that this clause leaves the host as the only device.
  references:
    - https://gcc.gnu.org/pipermail/gcc-patches/2023-January/609955.html
    - https://github.com/gcc-mirror/gcc/blob/3ed1b4ce7c9bdf8c777d12da0f5fe4cae8ba7c8e/libgomp/doc/openmp-implementation-status/openmp-50.rst

# Choosing among devices. No entry was seen on a GPU.

- &global-per-device
  case: devices/global-per-device
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {updated: default}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: Only the default device's copy of the global was updated.
  fix: Update it on each device that uses it.
  blame: user-mistake
  why: A directive with no 'device' clause acts on the default device alone.
  references: [https://www.openmp.org/spec-html/5.2/openmpse79.html]
- {<<: *global-per-device, family: llvm, device: [nvptx, amdgcn], version: ">=19 <22", evidence: emulated}
- {<<: *global-per-device, family: llvm, device: host, version: ">=14 <23", evidence: observed}

- case: devices/copy-between
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {route: direct}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: libgomp returns EINVAL for a copy between two different devices, and copies nothing.
  fix: Copy through the host, and check omp_target_memcpy's result.
  blame: compiler-bug
  why: OpenMP allows any pair of devices, and LLVM's runtime copies.
  references: [https://gcc.gnu.org/ml/gcc-patches/2015-07/msg01076.html]

- case: devices/set-directive
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {chosen_by: directive}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: GCC ignores '#pragma acc set', so the program stays on device 0.
  fix: Call acc_set_device_num. -Wunknown-pragmas shows what is ignored.
  blame: documented-limit
  why: GCC's wiki lists the init, shutdown and set directives as not supported.
  references: [https://gcc.gnu.org/wiki/OpenACC/Branch%20Archive]

- case: devices/init-after-choice
  family: gcc
  version: ">=12 <17"
  axes: {init: after}
  stage: run
  diagnostic: gomp-error
  mentions: device already active
  cause: acc_set_device_num has started the device, and libgomp refuses to start it twice.
  fix: Leave out acc_init, or call it first.
  blame: documented-limit
  why: libgomp's source makes a second start an error on purpose.
  references:
    - https://github.com/gcc-mirror/gcc/blob/015c776064d1ea93a71730ba4c3bad43675656ea/libgomp/oacc-init.c
    - https://github.com/CaNS-World/CaNS/pull/33

- case: devices/numbered-from-one
  family: gcc
  version: ">=12 <17"
  axes: {first: "1"}
  stage: run
  diagnostic: gomp-error
  mentions: out of range
  cause: libgomp numbers the devices from 0.
  fix: Use the rank's number on its node modulo acc_get_num_devices, without adding 1.
  blame: user-mistake
  why: The number must be below the count of devices.
  references: [https://github.com/gcc-mirror/gcc/blob/015c776064d1ea93a71730ba4c3bad43675656ea/libgomp/oacc-init.c]

- &number-of-the-host
  case: devices/numbered-from-one
  family: llvm
  device: host
  axes: {model: openmp, first: "1"}
  stage: run
  outcome: host-fallback
  cause: OpenMP numbers the devices from 0, and gives the host the number after the last.
  fix: Use the rank's number on its node modulo omp_get_num_devices, without adding 1.
  blame: user-mistake
  why: The number must be below the count of devices.
  references:
    - https://github.com/llvm/llvm-project/blob/058ec5f27d5cf91558c90178adc1833d8faa8894/offload/src/interface.cpp
- {<<: *number-of-the-host, device: [nvptx, amdgcn], evidence: emulated}

- &device-chosen-late
  case: mpi/device-chosen-late
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {chosen: after-data}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: The data was mapped on device 0, and the second rank's kernel ran on device 1.
  fix: Choose the device before the first data directive.
  blame: user-mistake
  why: Each device has a data environment of its own.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/176]
- {<<: *device-chosen-late, family: llvm, device: [nvptx, amdgcn], version: ">=19 <22", evidence: emulated}
- {<<: *device-chosen-late, family: llvm, device: host, version: ">=14 <23", evidence: observed}

- &device-by-setenv
  case: mpi/device-by-setenv
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {chosen_by: setenv}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: The runtime had read OMP_DEFAULT_DEVICE before main set it.
  fix: Call omp_set_default_device, or set the variable in a script that starts the rank.
  blame: user-mistake
  why: OpenMP ignores changes to the environment once the program has started.
  references: [https://www.openmp.org/spec-html/5.2/openmpch21.html]
- {<<: *device-by-setenv, family: llvm, device: [nvptx, amdgcn], version: ">=19 <22", evidence: emulated}
- {<<: *device-by-setenv, family: llvm, device: host, version: ">=14 <23", evidence: observed}

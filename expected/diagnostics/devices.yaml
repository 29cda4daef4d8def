# Choosing a device, and refusing to fall back to the host.

- id: gomp-mandatory-no-device
  pattern: 'is set to MANDATORY, but only the host device is available'
  sample: "libgomp: OMP_TARGET_OFFLOAD is set to MANDATORY, but only the host device is available"
  source: runtime
  cause: >-
    libgomp found no device. The job has no GPU, libgomp's plugin or the driver is missing, or no
    GPU meets a 'requires' directive.
  fix: Run 'offcheck devices' in the same job, and the program with GOMP_DEBUG=1.

- id: gomp-mandatory-bad-number
  pattern: 'is set to MANDATORY, but device not found'
  sample: "libgomp: OMP_TARGET_OFFLOAD is set to MANDATORY, but device not found"
  source: runtime
  cause: &number The device number is out of range. It must be less than the number of devices that this process sees.
  fix: &modulo >-
    Choose the device by the rank's number within its node, modulo the number of devices. If the launcher
    shows each rank only one GPU, that GPU is device 0.

- id: gomp-mandatory-no-image
  pattern: 'is set to MANDATORY, but device cannot be used for offloading'
  sample: "libgomp: OMP_TARGET_OFFLOAD is set to MANDATORY, but device cannot be used for offloading"
  source: runtime
  cause: A device is there, but the program has no code for this kernel on it.
  fix: Link with GCC's driver, pass -foffload= for that device, and use ld.bfd or gold as the linker.

- id: gomp-acc-device-type
  pattern:
    - '\bdevice type \S+ not supported$'
    - 'libgomp: device type \S+ not supported'
  sample: "libgomp: device type gpu not supported"
  source: runtime
  cause: ACC_DEVICE_TYPE is not one of libgomp's names for a device.
  fix: Set it to nvidia, radeon or host, or unset it.
  variants:
    - pattern: 'device type (?:nvidia|radeon) '
      sample: "libgomp: device type nvidia not supported"
      cause: OpenACC was told to use this vendor's GPU, and libgomp finds none that it can use.
      fix: Run 'offcheck devices' in the same job, and check that libgomp's plugin for it is installed.

- id: omptarget-device-out-of-range
  pattern: "evice number '-?\\d+' out of range, only \\d+ devices available|target error: Device \\d+ is not ready"
  sample: "omptarget fatal error 99: Device number '99' out of range, only 4 devices available"
  source: runtime
  aborts: true
  cause: *number
  fix: *modulo
  variants:
    - pattern: 'only 0 devices'
      sample: "omptarget fatal error 2: \"invalid value\" device number '2' out of range, only 0 devices available"
      cause: A device is named by its number, while offload is disabled or no GPU is visible.
      fix: Unset OMP_DEFAULT_DEVICE wherever the program is to run on the host.
      references: [https://github.com/llvm/llvm-project/pull/171789]

- id: omptarget-offload-mandatory
  pattern: 'failure of target construct while offloading is mandatory'
  sample: "omptarget fatal error 1: failure of target construct while offloading is mandatory"
  source: runtime
  aborts: true
  means: symptom
  cause: >-
    A target construct could not run on a device. If no earlier line says why, no GPU is visible,
    or the program has no image for it.
  fix: Run 'offcheck devices' in the same job, and build with that GPU's --offload-arch.
  variants:
    - context: intel
      cause: A target construct could not run on a device. No Intel GPU is visible, or its driver refused the program.
      fix: Check that sycl-ls lists the GPU, and run with LIBOMPTARGET_DEBUG=1 for the driver's own error.

- id: clang-no-offload-entry
  pattern: 'offloading entry generated while offloading is mandatory'
  sample: "error: no offloading entry generated while offloading is mandatory"
  source: compiler
  cause: The file has a kernel and is compiled with -fopenmp-offload-mandatory, but the command names no offload target.
  fix: Give this file the same --offload-arch or -fopenmp-targets as the others.

- id: gfortran-acc-device-current
  pattern: "acc_device_current.{1,3} at \\S+ has no IMPLICIT type|no specific function for the generic .{1,3}acc_get_num_devices"
  sample: "Error: Symbol 'acc_device_current' at (1) has no IMPLICIT type; did you mean 'acc_device_kind'?"
  source: compiler
  cause: gfortran's openacc module does not define this device type. For example, it lacks acc_device_current.
  fix: Use acc_device_default, or the result of acc_get_device_type().
  references: [https://github.com/MPAS-Dev/MPAS-Model/pull/979]

- id: cuda-no-kernel-image
  pattern: 'no kernel image is available for execution'
  sample: "CUDA error: no kernel image is available for execution on the device"
  unless: software-device-said-why
  source: runtime
  stage: load
  cause: The program has no code for this GPU's architecture.
  fix: Build for that GPU. 'offcheck inspect' lists what the program was built for.

# These are the format strings of libgomp's plugin. It takes a real driver to see a whole line.
- id: gomp-driver-refuses-ptx
  pattern: 'Link error log |cuLinkComplete error: |cuLinkAddData \(ptx_code\) error: '
  source: runtime
  stage: load
  cause: >-
    The driver compiles GCC's PTX when the program starts, and has refused it. Its log says why; most
    often the PTX's version or target is newer than the driver, or a symbol is undefined.
  fix: Update the driver or choose an older -march-map. Link with ptxas on PATH, which checks the PTX.

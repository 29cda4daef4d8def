# Intel's compilers, and the JIT that makes GPU code of their SPIR-V when a program starts. These follow public
# reports; none was seen in a run.

- id: intel-no-double
  source: runtime
  pattern: '[Dd]ouble type is not supported on this platform|Required aspect fp64 is not supported|FP64 .{0,30}not supported'
  sample: "error: Double type is not supported on this platform."
  cause: A kernel uses double precision, which this Intel GPU does not have.
  fix: Use single precision in kernels, constants included, or emulate it with OverrideDefaultFP64Settings=1 and IGC_EnableDPEmulation=1.

- id: intel-jit-unresolved-symbol
  source: runtime
  pattern: 'unresolved external symbol \S+ at offset|Unresolved Symbol <|ERROR_MODULE_LINK_FAILURE|INVALID_MODULE_UNLINKED'
  sample: "error : unresolved external symbol halve at offset 212 in instructions segment #0 (aka kernel : k)"
  cause: Intel's GPU compiler met a function or variable that has no device version in the program.
  fix: Mark its definition 'declare target', compile that file with the offload flags, and link it as an object or from a static library.

- id: intel-jit-crashed
  source: runtime
  means: crash
  pattern: 'IGC: Internal Compiler Error|Build failed with error code: -?\d|Command was: \S*ocloc'
  sample: "IGC: Internal Compiler Error: Segmentation violation"
  cause: Intel's GPU compiler, which is part of the driver, failed on the kernel. With no other message, that is a bug in it.
  fix: Update the GPU driver, try a lower optimisation level, and report it with the files that IGC_ShaderDumpEnable=1 writes.

- id: intel-jit-failed
  source: runtime
  means: symptom
  pattern:
    - 'ERROR_MODULE_BUILD_FAILURE|_BUILD_PROGRAM_FAILURE|_PROGRAM_BUILD_FAILURE'
    - 'Failed to (?:build|create|link) (?:program|module)s?\b.{0,30}$(?<!\d)'
    - 'The program was built for \d+ devices|[Ee]rror: .{0,40}zeModuleCreate'
  sample: "Target LEVEL0 RTL --> Error: addModule:zeModuleCreate failed with error code 1879048196, ZE_RESULT_ERROR_MODULE_BUILD_FAILURE"
  cause: Intel's GPU driver compiles the kernels when the program starts, and has refused them.
  fix: Run with LIBOMPTARGET_DEBUG=1 for its build log. Look for double precision and for routines that lack 'declare target', and update the driver.

- id: intel-aot-tool
  source: compiler
  pattern:
    - 'ocloc tool could not be found|ocloc.{0,40}(?:not found|No such file)|Could not determine device target'
    - 'Error: Cannot get HW Info for device|Unknown device name.{0,20}ocloc'
  sample: "Could not determine device target: pvc2."
  cause: Compiling ahead of time for Intel GPUs needs ocloc, which is missing or does not know this device.
  fix: Install a current intel-ocloc and see 'ocloc compile --help' for the names, or build for plain spir64, which compiles at run time.

- id: intel-spirv-failed
  source: runtime
  pattern:
    - 'InvalidModule: |InvalidFunctionCall: |RequiresExtension: |InvalidBitWidth: |InvalidInstruction: '
    - 'UnimplementedOpCode: |Invalid SPIR-V module'
    - 'InvalidBuiltinSetName: |\[Src: \S*SPIRV'
  sample: "InvalidFunctionCall: Unexpected llvm intrinsic: llvm.ldexp.f64.i32"
  cause: The device code has something that SPIR-V, or this driver's reader of it, cannot express.
  fix: Use a driver as new as the compiler. Keep long double, exceptions and variadic calls out of kernels, and try another optimisation level.
  variants:
    - pattern: DebugInfo
      cause: The GPU driver's compiler is too old to read the debug information that -g put into the device code.
      fix: Update Intel's GPU driver, or build without -g.

- id: intel-gpu-error
  source: runtime
  broad: true
  pattern:
    - '(?:(?:[:(,]|(?<![=!])=) ?|returned |error |code |with )(?:ZE_RESULT_ERROR_\w+|UR_RESULT_ERROR_\w+|PI_ERROR_\w+|CL_OUT_OF_\w+|CL_INVALID_\w+|CL_DEVICE_NOT_\w+)(?![\w;])'
    - 'Segmentation fault from GPU|Unexpected page fault from GPU|Abort was called at \d+ line'
    - 'No device of requested type'
  sample: "Error: zeCommandQueueSynchronize failed with error code 1879048193, ZE_RESULT_ERROR_DEVICE_LOST"
  cause: A call to Intel's GPU driver failed, with an error whose precise cause offcheck does not know.
  fix: >-
    Run with LIBOMPTARGET_DEBUG=1 to see the call, and check that sycl-ls lists the GPU and that the driver is
    as new as the compiler.
  variants:
    - pattern: 'fault from GPU|DEVICE_LOST'
      cause: A kernel used an address that is not the GPU's, or ran so long that the driver reset the GPU.
      fix: Check what the kernel maps and its bounds, find the access with gdb-oneapi, and split very long kernels.
    - pattern: 'OUT_OF_|UNSUPPORTED_SIZE|BUFFER_SIZE'
      cause: The GPU has no memory or resources left, or one allocation is larger than the driver allows.
      fix: Map less at a time, split arrays of over 4 GiB, and give each rank its own GPU or tile with ZE_AFFINITY_MASK.
    - pattern: 'UNINITIALIZED|DEVICE_NOT_|No device of|PERMISSIONS'
      cause: No Intel GPU is usable here. Its driver is missing, or this user may not open it.
      fix: Install the Level Zero driver, join the group render, and check that sycl-ls lists the GPU.
    - pattern: 'INVALID_(?:NATIVE_)?BINARY|KERNEL_NAME'
      cause: The program has no code for this GPU, or lacks the kernel.
      fix: Compile and link every file with the same offload flags, for this GPU or for plain spir64.
    - pattern: 'GROUP_SIZE|WORK_ITEM'
      cause: The kernel's launch asks for more threads in a team than the GPU allows for it.
      fix: Lower thread_limit, or leave it out.

# AMD's GPUs: the status codes of the HSA runtime and of HIP, and what the runtimes above them say.

- id: amdgpu-needs-xnack
  pattern: 'requires XNACK on a system where XNACK is disabled|XNACK is disabled\. However, the program requires|USM SET WITHOUT XNACK'
  sample: "AMDGPU message: Running a program that requires XNACK on a system where XNACK is disabled."
  source: runtime
  means: warning
  cause: The program requires unified shared memory, but XNACK is off or absent on this GPU, so host pointers fault in kernels.
  fix: Set HSA_XNACK=1, on a GPU that has XNACK. Otherwise drop the requirement and map the data.

- id: amdgpu-arch-mismatch
  pattern:
    - 'Possible gpu arch mismatch|hipErrorNoBinaryForGpu|Unable to find code object for all current devices'
    - 'Image is incompatible with|Unsupported ISA in GCN code object|ErrorInvalidDeviceFunction\b.*hip'
    - 'Cannot read \S+TensileLibrary|No compatible code objects found'
  sample: "Possible gpu arch mismatch: device:gfx90a, image:gfx908 please check compiler flag: -march=<gpu>"
  source: runtime
  cause: The runtime could not load the device image on this GPU, most often because it was built for another architecture.
  fix: Build for the architecture that rocminfo shows, with --offload-arch or -march, and with the same xnack setting.

- id: amdgpu-no-access
  pattern: 'Unable to open /dev/kfd|ROCk module is NOT loaded|hsa_init failed|Failed to initialize AMDGPU.s HSA library'
  sample: "Unable to open /dev/kfd read-write: Permission denied"
  source: runtime
  cause: AMD's kernel driver is not loaded, or this user or container may not open it.
  fix: Join the groups render and video, give a container /dev/kfd and /dev/dri, and check that rocminfo lists the GPU.

- id: hsa-error
  broad: true
  source: runtime
  pattern:
    - '(?:(?:[:(,]|(?<![=!])=) ?|returned |error |with |^)(?:HSA_STATUS_ERROR\w*|hipError(?!_t|NotReady)[A-Z]\w+)(?![\w;])'
    - '[Ee]rror in hsa_\w+|(?:HIP error|HIP Error|hip error|HIP runtime error)\b(?!s|.*no error)[^\n]{0,60}?[:=(\d]'
    - 'HW Exception by GPU'
  sample: "AMDGPU fatal error 1: Received error in queue 0x7f00: HSA_STATUS_ERROR_FATAL: The queue received an error"
  cause: A call to AMD's runtime failed, with an error whose precise cause offcheck does not know.
  fix: Run with AMD_LOG_LEVEL=3 or under rocgdb, and use ldd to check that all ROCm libraries are from one release.
  variants:
    - pattern: '\bsize = 0:'
      cause: The runtime was asked to copy an array of no elements, and AMD's runtime refuses that.
      fix: Do not map or update an array while it is empty; guard the directive with 'if'.
    - pattern: '(?i)MEMORY_APERTURE_VIOLATION|MEMORY_FAULT|illegal.?(?:address|memory access)'
      cause: A kernel used an address that is not valid on the GPU, through an unmapped or undefined pointer, a bad index or a stack overflow.
      fix: Check what the kernel maps and its bounds, and find the access with rocgdb. Host pointers need HSA_XNACK=1.
    - pattern: '(?i)ERROR_EXCEPTION|launch.?failure|ErrorAssert'
      cause: A kernel ended by a trap, as abort, STOP, a failed assertion or unreachable code do.
      fix: Look for the kernel's own message above, and find the place with rocgdb.
    - pattern: 'ILLEGAL_INSTRUCTION'
      cause: The GPU met an instruction that it lacks. The code is for another architecture, or a kernel called a bad address.
      fix: Build for the architecture that rocminfo shows, unset HSA_OVERRIDE_GFX_VERSION, and keep host function pointers out of kernels.
    - pattern: '(?i)OUT_OF_RESOURCES|out.?of.?memory|INVALID_ALLOCATION|MemoryAllocation'
      cause: The GPU has no memory left for data, queues or the kernels' stacks, or the runtime may not open the GPU.
      fix: >-
        Watch rocm-smi, give each rank its own GPU, and make private arrays smaller. If it fails at once,
        check the permissions on /dev/kfd.
    - pattern: '(?i)INVALID_(?:ISA|CODE_OBJECT|FILE)|INCOMPATIBLE_ARGUMENTS|invalid.?device.?function|invalid.?image|image is invalid|shared.?object.?init'
      cause: The device image does not fit this GPU, or its code object version does not fit this ROCm.
      fix: Build for the architecture and xnack mode that rocminfo shows, and run with a ROCm as new as the compiler.
    - pattern: '(?i)VARIABLE_UNDEFINED|INVALID_(?:\w+_)?SYMBOL|invalid.?(?:device )?symbol|ErrorNotFound|symbol not found'
      cause: The device image lacks a kernel or variable that the host asks for, or uses one that is not defined.
      fix: Put 'declare target' on its definition, build every file with the same offload flags, and run 'offcheck inspect'.
    - pattern: 'VARIABLE_ALREADY_DEFINED|FROZEN_EXECUTABLE'
      cause: Two device images define the same variable, or one was loaded twice.
      fix: Link each file with device variables into the program or into one library only.
    - pattern: '(?i)no.?device|no ROCm-capable|invalid.?device\b|INVALID_AGENT'
      cause: This process sees no AMD GPU, or none of that number.
      fix: Run rocminfo in the same job, check ROCR_VISIBLE_DEVICES and HIP_VISIBLE_DEVICES, and number devices within what the rank sees.
    - pattern: '(?i)NOT_?INITIALIZED|INVALID_RUNTIME_STATE|REFCOUNT_OVERFLOW|RESOURCE_FREE'
      cause: The HSA runtime was used before it had started, or after it had shut down, as by a destructor at exit.
      fix: Check that rocminfo works, load only one libhsa-runtime64, and release device data before main returns.
    - pattern: '(?i)INVALID_(?:PACKET|QUEUE|WAVEFRONT)|invalid.?configuration|launch.?out'
      cause: >-
        The GPU refused the kernel's launch or its queue. The kernel asks for too many threads, too many
        registers or too much local memory.
      fix: Lower thread_limit or the vector length, and make team-private arrays smaller.
    - pattern: '(?i)INVALID_(?:ARGUMENT|INDEX|REGION|MEMORY_POOL|SIGNAL|CACHE|EXECUTABLE)|invalid.?(?:value|argument)'
      cause: AMD's runtime was given a bad address, size or handle, or is from another release than its caller expects.
      fix: >-
        Check the bounds of what is mapped and that it is allocated, and use ldd to check that all ROCm
        libraries are from one release.
    - pattern: 'HW Exception'
      cause: The GPU hung or was reset while a kernel ran.
      fix: Read the kernel's log with dmesg, look for an endless loop or a barrier that some threads miss, and try another node.

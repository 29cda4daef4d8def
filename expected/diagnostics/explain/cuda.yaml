# CUDA's error codes. Each runtime words them in its own way: by number, by the driver's or the runtime's
# name, or by the driver's text. One diagnostic finds those forms, and each code is a variant.
# HIP uses the same names and texts.

- id: cuda-error
  broad: true
  unless: software-device-said-why
  source: runtime
  pattern:
    - '(?:libgomp: (?:cu[A-Z]\w+|nvptx_alloc)[\w ()]* error: |[Ee]rror in cu[A-Z][^:]{0,200}: (?!%))'
    - '\bcu[A-Z]\w+ (?:returned error|returns error code) (?!0\b)\d'
    - '(?:CUDA error|Cuda error|CUDA Error|cuda error|CUDA ERROR|CUDA runtime error|CUDA driver error|CUDA failure|Cuda failure|GPUassert)\b(?!s|: (?:Error|Loading|Unable) |.*(?:no error|[Ss]uccess|check(?:ing|s)\b))[^\n]{0,60}?[:=(\d]'
    - '(?:(?:[:(,]|(?<![=!])=) ?|returned |error |failed with |code )[''"]?(?:CUDA_ERROR_[A-Z_]+|cudaError(?!_t|NotReady|String)[A-Z]\w+)(?:[''")]|, line|[:.]?(?: (?![|&?])|$))(?<!NOT_READY)'
    - ' FAILED: \d+\(|underlying GPU runtime reported|CUDA driver version is insufficient'
    - 'no CUDA-capable device is detected|provided PTX was compiled with an unsupported'
    - '(?<!HIP error: )an illegal (?:memory access|instruction) was encountered|too many resources requested for launch'
    - 'unspecified launch failure|Return value (?!0\b)\d+ from .cu'
    - '\bcu(?:da)?[A-Z]\w+(?:\(.{0,200}\))?(?: failed: | failed with | returned error )(?!0\b)'
  sample: "libgomp: cuMemHostAlloc error: operation not permitted when stream is capturing"
  cause: A call to CUDA failed with an error whose precise cause offcheck does not know. It may come from an earlier kernel.
  fix: Run with CUDA_LAUNCH_BLOCKING=1 to find the call, and under compute-sanitizer.
  variants:
    - pattern: &illegal '(?i)illegal.?(?:address|memory access)|(?:error|code|value|FAILED:)[ :=#]{1,3}700\b'
      context: [openacc]
      cause: &illegal-cause >-
        A kernel used an address that is not the GPU's: data that was never put on the device, a pointer inside
        a derived type or struct, an index out of bounds, or a stack overflow. A later call only reports it.
      fix: Find the access with compute-sanitizer, and check the data clauses. default(present) shows what is missing.
    - pattern: *illegal
      cause: *illegal-cause
      fix: Find the access with compute-sanitizer on a -g build, and check what the kernel maps and its bounds.
    - pattern: '(?i)misaligned.?address|(?:error|code|value|FAILED:)[ :=#]{1,3}716\b'
      cause: A kernel read or wrote through a misaligned pointer, from a cast, packed or corrupt data, or a miscompilation.
      fix: Find the access with compute-sanitizer on a -g build. If the code is sound, try another optimisation level or compiler release.
    - pattern: &resources '(?i)launch.?out.?of.?resources|too many resources requested|(?:error|code|value|FAILED:)[ :=#]{1,3}701\b'
      context: [nvhpc]
      cause: &registers The kernel needs more registers for a block of this size than the GPU has, so the launch is refused.
      fix: Lower vector_length or thread_limit for that loop, or cap the registers with -gpu=maxregcount:N.
    - pattern: *resources
      cause: *registers
      fix: Use fewer threads in a block (thread_limit, or vector_length and num_workers), or cap the kernel's registers.
    - pattern: 'perhaps abort was called'
      cause: A kernel ended by a trap. Under GCC, that is how abort, STOP and a failed check end; a stack overflow may too.
      fix: Look for the kernel's own message above, and for what can stop in it. Otherwise run under compute-sanitizer.
    - pattern: '(?i)launch.?fail|(?:error|code|value|FAILED:)[ :=#]{1,3}719\b'
      cause: A kernel died on the GPU, of a bad address, a trap such as abort or STOP, or a stack overflow.
      fix: Run under compute-sanitizer with CUDA_LAUNCH_BLOCKING=1, and check the kernel's data and the size of its private arrays.
    - pattern: '(?i)illegal.?instruction|invalid.?pc\b|invalid program counter|(?:error|code|value|FAILED:)[ :=#]{1,3}71[58]\b'
      cause: >-
        A kernel hit a trap or jumped to a bad address. That happens when it calls through a host function's
        address or virtual table, or when its stack is corrupt.
      fix: Keep host function pointers and host-built polymorphic objects out of kernels, and run under compute-sanitizer.
    - pattern: '(?i)hardware.?stack.?error|(?:error|code|value|FAILED:)[ :=#]{1,3}714\b'
      cause: A kernel overflowed or corrupted its stack, by recursion or large private arrays.
      fix: Make the private data smaller, or raise the stack with LIBOMPTARGET_STACK_SIZE (LLVM) or NV_ACC_CUDA_STACKSIZE (NVHPC).
    - pattern: '(?i)invalid.?address.?space|global/shared address space|(?:error|code|value|FAILED:)[ :=#]{1,3}717\b'
      cause: >-
        A kernel applied an operation to a thread's private memory, where the GPU does not support it. Most
        often that is an atomic operation.
      fix: Use atomics only on mapped or shared data, and not on private variables. compute-sanitizer names the line.
    - pattern: '(?i)device-side assert|ERROR_?ASSERT|(?:error|code|value|FAILED:)[ :=#]{1,3}710\b'
      cause: An assertion failed inside a kernel.
      fix: Read the assertion's own line, which comes before this one, and run with CUDA_LAUNCH_BLOCKING=1.
    - pattern: '(?i)launch.?timeout|launch timed out|(?:error|code|value|FAILED:)[ :=#]{1,3}702\b'
      cause: The kernel ran longer than the watchdog allows on a GPU that drives a display.
      fix: Split the work into shorter kernels, look for an endless loop, or use a GPU with no display.
    - pattern: '(?i)(?:HostAlloc|AllocHost|HostRegister|MallocHost).*(?:out.?of.?memory|(?:error|code|value)[ :=#]{1,3}2\b)'
      cause: The driver could not pin this much of the host's memory.
      fix: Pin less memory, for example by building without pinned allocation, or run fewer ranks on the node.
    - pattern: '(?i)(?:Launch|CtxCreate|CtxRetain|ModuleLoad).*(?:out.?of.?memory|(?:error|code|value)[ :=#]{1,3}2\b)'
      cause: The GPU has no memory left for a context, an image or the kernel's stack, which every thread gets in full.
      fix: Use nvidia-smi to see who holds the memory, give each rank its own GPU, and make private arrays smaller.
    - pattern: '(?i)out.?of.?memory|MemoryAllocation|(?:error|code|value|FAILED:)[ :=#]{1,3}2\b'
      cause: The GPU's memory is used up. The data is too large, is never released, or several processes share the GPU.
      fix: Watch nvidia-smi, give each rank its own GPU, pair each 'enter data' with an 'exit data', and check the sizes.
    - pattern: 'cuMem(?:HostAlloc|AllocManaged) returns error code 201'
      cause: >-
        A host thread that has no CUDA context made a pinned or managed allocation. Error 201 does not mean
        that memory has run out.
      fix: Build without the pinned or managed option, or initialise the device in each thread before it allocates.
    - pattern: '(?i)invalid.?(?:device )?context|DeviceUninitialized|context.?is.?destroyed|IncompatibleDriverContext|incompatible driver context|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:201|709)\b'
      cause: This thread has no CUDA context, or one that was destroyed or that belongs to another device or library.
      fix: Choose the device in every thread before it uses the GPU, the same for each library, and do not reset it midway.
    - pattern: '(?i)InsufficientDriver|driver version is insufficient|RequiresNewerDriver|not supported in the installed CUDA driver|(?:error|code|value|FAILED:)[ :=#]{1,3}3[56]\b'
      cause: The driver is older than the CUDA that the program was built with, or this node has no driver.
      fix: Run on a GPU node, and compare nvidia-smi's CUDA version with the build's. Update the driver, or build with an older CUDA.
    - pattern: '(?i)unsupported.?ptx.?version|unsupported toolchain|(?:error|code|value|FAILED:)[ :=#]{1,3}222\b'
      cause: The program's PTX is from a newer CUDA than the driver can compile.
      fix: Build for this GPU's own architecture with a CUDA no newer than nvidia-smi shows, or update the driver.
    - pattern: '(?i)invalid.?ptx|PTX JIT compilation failed|(?:error|code|value|FAILED:)[ :=#]{1,3}218\b'
      cause: The driver could not compile the program's PTX. It is for a newer GPU or driver, or uses a symbol that is not defined.
      fix: Build for this GPU's architecture, and run 'offcheck inspect' on the program with ptxas on PATH.
    - pattern: '(?i)jit.?compil(?:er.?(?:library )?not.?found|ation.?(?:was )?disabled)|(?:error|code|value|FAILED:)[ :=#]{1,3}22[13]\b'
      cause: The driver may not, or cannot, compile PTX. A container often lacks libnvidia-ptxjitcompiler.
      fix: Unset CUDA_DISABLE_PTX_JIT and make the whole driver visible, or build for this GPU's own architecture.
    - pattern: '(?i)no.?binary.?for.?gpu|NoKernelImage|no kernel image|invalid.?device.?function|invalid.?(?:kernel)?image|kernel image is invalid|invalid.?source|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:98|200|209|300)\b'
      cause: The program has no code that this GPU and driver can load. It was built for another architecture or with a newer CUDA.
      fix: Build for the architecture that 'nvidia-smi --query-gpu=compute_cap --format=csv' shows, with a CUDA that the driver supports.
    - pattern: '(?i)named symbol not found|ERROR_NOT_FOUND|Symbol.?Not.?Found|invalid.?(?:device )?symbol|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:13|302|500)\b'
      cause: A kernel or device variable that the host asks for is not in the image that was loaded.
      fix: Compile and link every file with the same offload flags and architecture, and see what is there with 'offcheck inspect'.
    - pattern: '(?i)no CUDA-capable device|ERROR_?NO_?DEVICE|(?:error|code|value|FAILED:)[ :=#]{1,3}100\b'
      cause: This process sees no NVIDIA GPU.
      fix: >-
        Ask the batch system or the container for a GPU, and check CUDA_VISIBLE_DEVICES and nvidia-smi in the
        same job.
    - pattern: '(?i)invalid device ordinal|Invalid.?Device\b(?! pointer)|(?:error|code|value|FAILED:)[ :=#]{1,3}101\b'
      cause: The device number is out of range. It must be less than the number of GPUs that this process sees.
      fix: >-
        Choose the device by the rank's number within its node, modulo the number of devices. If each rank
        sees only one GPU, that GPU is device 0.
    - pattern: '(?i)stub.?library|(?:error|code|value|FAILED:)[ :=#]{1,3}34\b'
      cause: The libcuda.so.1 that was loaded is the CUDA toolkit's link stub, and not the driver.
      fix: Take the toolkit's stubs folder out of LD_LIBRARY_PATH and of the program's run path.
    - pattern: '(?i)devices?.?unavailable|busy or unavailable|already.?in.?use|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:46|216)\b'
      cause: Another process or thread holds the GPU, which is in exclusive mode.
      fix: Give each rank its own GPU, or share one through MPS.
    - pattern: '(?i)driver.?mismatch|unsupported display driver|compat.?not.?supported|forward compatibility|(?:error|code|value|FAILED:)[ :=#]{1,3}80[34]\b'
      cause: The libcuda.so.1 that was loaded does not fit the kernel's driver, as with a container's own copy or after an update.
      fix: Take CUDA's compat folder out of the library path, and use the host's driver. After an update, reboot.
    - pattern: '(?i)system.?not.?(?:ready|yet)|(?:error|code|value|FAILED:)[ :=#]{1,3}802\b'
      cause: The node's GPUs are not ready. With NVSwitch, the fabric manager is most often not running.
      fix: Ask the administrator to start nvidia-fabricmanager, in the same version as the driver.
    - pattern: '(?i)ERROR_?MPS|\bMPS (?:client|server)|(?:error|code|value|FAILED:)[ :=#]{1,3}8(?:0[5-9]|10)\b'
      cause: The MPS server, through which processes share the GPU, is not reachable, is full, or has ended this client.
      fix: Read the logs in CUDA_MPS_LOG_DIRECTORY, check CUDA_MPS_PIPE_DIRECTORY, and start fewer ranks on a GPU.
    - pattern: '(?i)uncorrectable|ErrorContained|(?:error|code|value|FAILED:)[ :=#]{1,3}2(?:14|20|26)\b'
      cause: The GPU's memory or an NVLink reported a hardware fault.
      fix: Run on another node, and tell the administrator; 'nvidia-smi -q' and the kernel's Xid messages show it.
    - pattern: '(?i)deinitiali[sz]ed|driver shutting down|CudartUnloading|(?:error|code|value|FAILED:)[ :=#]{1,3}4\b'
      cause: The GPU was used while the process was ending, as by a global object's destructor, after the driver had shut down.
      fix: Release device data before main returns. If an earlier error ended the program, fix that one.
    - pattern: '(?i)not.?initiali[sz]ed|initiali[sz]ation.?error|(?:error|code|value|FAILED:)[ :=#]{1,3}3\b'
      cause: >-
        The driver is not initialised in this process. Either it could not start, or the process was forked
        after the driver had started.
      fix: >-
        Check that nvidia-smi works in the same job, and do not use the GPU in a child that was forked after
        its first use.
    - pattern: '(?i)peer.?access|too.?many.?peers|peer mapping|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:217|70[45]|711)\b'
      cause: Direct access between two GPUs is impossible here, is not turned on, or was turned on twice.
      fix: See 'nvidia-smi topo -m', let each rank see all the node's GPUs, or copy through the host.
    - pattern: '(?i)memory.?(?:already|not).?registered|already.?mapped|not.?mapped|registered memory region|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:208|21[1-3]|71[23])\b'
      cause: Host memory is pinned twice, or released though it is not pinned. MPI and the offload runtime may both pin one buffer.
      fix: Let only one of them pin it, and unpin memory before freeing it.
    - pattern: '(?i)invalid.?(?:resource.?)?handle|(?:error|code|value|FAILED:)[ :=#]{1,3}400\b'
      cause: A stream, event or kernel was used on another device than the one that it belongs to, or after it was destroyed.
      fix: Choose the device once, before the first use of the GPU, and the same for the directives and for CUDA libraries.
    - pattern: '(?i)invalid.?configuration|Launch.*(?:invalid.?(?:value|argument)|error 1\b)|launch.?too.?large|too many blocks|cluster.?(?:size|misconf)|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:9|720|912)\b'
      cause: The kernel's launch asks for no blocks, or for more threads, blocks or shared memory than the GPU allows.
      fix: Check num_teams and thread_limit, or num_gangs and vector_length, also for empty loops, and make team-private arrays smaller.
    - pattern: '(?i)invalid.?(?:value|argument|(?:device|host).?pointer|pitch|memcpy.?direction|copy direction)|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:1|1[267]|21)\b'
      cause: CUDA was given a bad address or size, such as a section beyond what is mapped, freed memory, or a host pointer for a device one.
      fix: Check the bounds in the data clauses, and that the data is allocated and on this device. compute-sanitizer names the call.
    - pattern: '(?i)stream.?(?:is.)?captur|captur(?:e|ing|ed)|graph.?(?:exec|update)|(?:error|code|value|FAILED:)[ :=#]{1,3}9(?:0[0-8]|10)\b'
      cause: A call is not allowed while a stream is being captured into a graph, or the graph cannot be updated.
      fix: Keep allocation, synchronisation and data directives outside the capture.
    - pattern: '(?i)operating.?system|OS call failed|not.?permitted|not.?licensed|Grid license|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:102|304|800)\b'
      cause: The system refused the driver something, such as a device file, locked memory or a licence.
      fix: Check the permissions on /dev/nvidia*, 'ulimit -l' and 'ulimit -v', and what the container may do.
    - pattern: '(?i)not.?supported|unsupported.?limit|(?:error|code|value|FAILED:)[ :=#]{1,3}(?:215|801)\b'
      cause: >-
        This GPU or driver lacks the feature. For example, virtual GPUs, MIG and WSL lack managed memory
        or IPC.
      fix: Build without that feature, or run on a whole GPU with a newer driver.
    - pattern: '(?i)unknown.?error|Error_?Unknown|(?:error|code|value|FAILED:)[ :=#]{1,3}999\b'
      cause: The driver is in a bad state, as after a suspend or an update, or when its nvidia_uvm module is not loaded.
      fix: See whether any CUDA program runs on this node, and have the module reloaded or the node rebooted.

- id: cuda-library-error
  pattern: '(?:(?:[:(,]|(?<![=!])=) ?|returned |error |status )(?:CUBLAS_STATUS_|CUSPARSE_STATUS_|CUSOLVER_STATUS_|CUFFT_|CURAND_STATUS_)(?:NOT_INITIALIZED|ALLOC_FAILED|EXEC\w+_FAILED|INTERNAL_ERROR|INVALID_\w+|ARCH_MISMATCH|MAPPING_ERROR)\b(?![;:])'
  sample: "cublasDgemm failed: CUBLAS_STATUS_EXECUTION_FAILED"
  source: runtime
  means: error
  cause: A CUDA library failed. It may have been given host addresses, have no memory, or report an earlier kernel's fault.
  fix: Pass it device addresses, by use_device_addr or host_data, on the same device, and run under compute-sanitizer.

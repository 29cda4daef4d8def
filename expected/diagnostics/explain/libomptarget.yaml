# LLVM's offload runtime, its plugins and libomp, and AMD's and Intel's builds of them.

- id: omptarget-bad-call
  source: runtime
  pattern: 'error: (?:Call to omp_\w+ with |omp_target_\w+: no association|Association not found|Not allowed to re-associate|Trying to (?:disassociate|remove a non-existent))'
  sample: "omptarget error: Call to omp_target_memcpy with invalid arguments"
  cause: >-
    An OpenMP memory routine was given a null pointer, a size of zero or the host's device number. Or it was
    asked to remove a pointer association that does not exist, or to create one that already does.
  fix: Check the result of omp_target_alloc and the device number, and pair each omp_target_associate_ptr with one disassociation.

- id: omptarget-image-mismatch
  source: runtime
  pattern:
    - 'Host and Target tables mismatch|No image loaded for device|due to size mismatch'
    - 'Transfer failed because global symbol|Mismatch of kernel arguments size'
    - 'Failed to find global symbol .{1,300} in the ELF image|Failed ELF lookup of global'
    - 'Failed to get ELF symbol from global|Failure to look up (?:global address|kernel)'
    - 'Symbol name is not a kernel|Invalid function for kernel|function has been removed\. Old OpenMP'
  sample: "omptarget error: Host and Target tables mismatch for device id 0 [3 != 2]."
  cause: The host's code and the device image disagree on a kernel or a variable. They were built with other flags or macros, or the compiler or runtime is at fault.
  fix: >-
    Build all files again with one compiler and the same offload flags, and run with its own runtime. If the
    error remains, try a newer release and report it.

- id: omptarget-out-of-memory
  broad: true
  source: runtime
  pattern: 'error: (?!.*[Ee]rror in (?:cu|hsa_))(?:Failure to alloc(?:ate)? |Failed to allocate (?:from|memory)|No global device memory pool|No memory pool for)'
  sample: '"PluginInterface" error: Failure to allocate device memory: Failed to allocate from device allocator'
  cause: >-
    The device could not allocate the memory. The data is too large, a section has undefined bounds, or
    several ranks share the GPU.
  fix: See the sizes with LIBOMPTARGET_INFO=8, release data that is no longer needed, and give each rank its own GPU.

- id: omptarget-jit-failed
  source: runtime
  pattern: "Failure to jit IR image|Failed to find 'ptxas' on the PATH|Running 'ptxas' failed|Linking optimized bitcode failed"
  sample: "\"PluginInterface\" error: Failure to jit IR image 0x55 on device 0: Failed to find 'ptxas' on the PATH."
  cause: The program holds bitcode that is compiled when it starts, and that needs a working ptxas or lld on the compute node.
  fix: Put the tool on PATH in the job, or build without -fopenmp-target-jit.

- id: omptarget-no-temporary-file
  source: runtime
  pattern:
    - 'Failed to (?:create|open|close|remove) (?:tmpfile|temporary (?:input |output )?file) .{0,100}(?:for|with) (?:l[il]|ptxas|loading|the target)'
    - 'Failed to write target image to tmpfile'
  sample: '"PluginInterface" error: Failed to create tmpfile for loading target image'
  cause: The runtime writes the image to a temporary file, and could not.
  fix: Check that /tmp and TMPDIR exist, can be written and have room.

- id: omptarget-pinning-failed
  broad: true
  source: runtime
  pattern: 'error: (?!.*[Ee]rror in (?:cu|hsa_)).{0,80}(?:[Ll]ocked buffer|Failure to (?:un)?lock memory|Failure to notify data|Notifiying about data)'
  sample: '"PluginInterface" error: Partial overlapping not allowed in locked buffers'
  cause: Host memory could not be pinned or unpinned. Two pinned ranges overlap, or one is still in use.
  fix: Pin each whole buffer once, unpin it before freeing it, and unset LIBOMPTARGET_LOCK_MAPPED_HOST_BUFFERS.

- id: omptarget-device-not-started
  broad: true
  source: runtime
  pattern: 'error: (?!.*[Ee]rror in (?:cu|hsa_))(?:Failure to initialize |Failed to initialize (?:RPC|libffi)|No AMDGPU host agents|Unexpected AMDGPU wavefront|An agent is not allowed|Async copy on selected SDMA)'
  sample: '"PluginInterface" error: Failure to initialize device 0: Unexpected AMDGPU wavefront 16'
  cause: The plugin found a device but could not set it up, as with a driver or ROCm that is too old or too new for it.
  fix: Run 'offcheck devices' in the same job, and use the driver release that this LLVM was built for.

- id: omptarget-image-refused
  broad: true
  source: runtime
  pattern:
    - 'error: (?!.*[Ee]rror in (?:cu|hsa_))(?:Failure to load binary image|Loaded HSA executable does not validate|Failure to init kernel)'
    - 'Error when loading CUDA module|Error returned from cuModuleLoadData'
  sample: '"PluginInterface" error: Failure to load binary image 0x55 on device 0: Loaded HSA executable does not validate'
  cause: The device refused the program's image. It is for another architecture or a newer driver, or lacks a symbol.
  fix: Run 'offcheck inspect' on the program on that node, and build with the GPU's own --offload-arch.

- id: omptarget-plugin-step-failed
  broad: true
  means: symptom
  source: runtime
  pattern: 'error(?: \d+)?: (?!.*(?:[Ee]rror in (?:cu|hsa_)|HSA_STATUS|ZE_RESULT|an existing|an invalid|not supported))(?:Fa(?:il|li)ure to (?:copy|run|synchronize|query|create|destroy|record|wait|free|deallocate)|Failed to (?:create event|destroy event|set dependence|wait for event|deallocate|write symbol)|Error while querying the async|Error when (?:copying|synchronizing)|Error returned from cu)'
  sample: '"PluginInterface" error: Failure to run target region 0x55 in device 0: something new'
  cause: A step of a target construct failed on the device. The end of the line has the reason, which offcheck does not know.
  fix: Build with -g, and run with LIBOMPTARGET_INFO=-1 to see which kernel came before it.

- id: omptarget-offload-disabled
  source: runtime
  pattern: 'expected no offloading while offloading is disabled'
  sample: "omptarget fatal error 1: expected no offloading while offloading is disabled"
  cause: Offload is turned off, or not yet set up, and something still uses a device.
  fix: Unset OMP_TARGET_OFFLOAD or set it to mandatory, and keep target constructs out of global constructors.

- id: omptarget-no-policy
  source: runtime
  means: symptom
  pattern: 'default offloading policy must be switched'
  sample: "Libomptarget fatal error 1: default offloading policy must be switched to mandatory or disabled"
  cause: A kernel started before any device image was registered. The link lacked the offload flags, or made no image.
  fix: >-
    Compile and link with the same offload flags and one compiler, and use 'offcheck inspect' to check that
    the program has an image.
  otherwise: No device plugin could be loaded, so there is no device. LIBOMPTARGET_DEBUG=1 shows why.

# A healthy trace has this too, for the plugins that are not installed and for other vendors' drivers.
- id: omptarget-plugin-not-loaded
  source: runtime
  means: warning
  pattern: 'Unable to load library ''\S*omptarget\.rtl\.\S+'': (?!\S*(?:omptarget\.rtl\.\S+|lib(?:cuda|hsa-runtime64|ze_loader|veo)\.so\S*): cannot open)'
  sample: "Libomptarget --> Unable to load library 'libomptarget.rtl.x86_64.so': libffi.so.7: cannot open shared object file: No such file or directory!"
  cause: libomptarget cannot load its plugin, so it has no such device. The plugin needs a library that this system lacks or has in an older version, as when it was built for another distribution.
  fix: Install what the line names, use a build of the compiler for this distribution, or build it from source.

- id: omptarget-bad-release
  source: runtime
  pattern: 'OFFLOAD ERROR: (?:double-free|deallocation )'
  sample: "OFFLOAD ERROR: double-free of device memory: 0x7f00"
  cause: Device memory was freed twice, or was freed by a routine that does not match the one that allocated it.
  fix: Run with OFFLOAD_TRACK_ALLOCATION_TRACES=true to see where it was allocated and freed.

- id: libomp-host-resources
  source: runtime
  pattern: 'OMP: Error #\d+: (?:System unable to allocate|Memory allocation failed|Out of heap|Unable to (?:set .{1,20} stack size|register a new user)|Thread attribute|.{1,20} joinable state|Function .{0,30}(?:SHM|pthread_(?:key_)?create|mmap))'
  sample: "OMP: Error #34: System unable to allocate necessary resources for OMP thread:"
  cause: The host has no threads or memory left for libomp.
  fix: Lower OMP_NUM_THREADS or OMP_STACKSIZE, and see 'ulimit -u', 'ulimit -v' and the job's limits.
  variants:
    - pattern: SHM
      cause: libomp registers itself in /dev/shm, which is missing, full or not writable.
      fix: Give the container or job a writable /dev/shm, and remove old __KMP_REGISTERED_LIB_ files from it.

- id: libomp-stack
  source: runtime
  pattern: 'OMP: Error #\d+: Stack (?:overflow|overlap) detected'
  sample: "OMP: Error #16: Stack overflow detected for OpenMP thread #3"
  cause: A thread's private data does not fit its stack.
  fix: Raise OMP_STACKSIZE, or allocate large arrays on the heap.

- id: libomp-misused
  source: runtime
  pattern: 'OMP: Error #\d+: .{0,60}(?:Lock (?:is|was) |Attempt to release a lock|Inconsistent THREADPRIVATE|Failed to create teams between|Unknown (?:scheduling|library) type|invalid mask|Thread identifier invalid)'
  sample: "OMP: Error #4: omp_set_lock: Lock is uninitialized"
  cause: The program uses a lock, a schedule, a teams bound or a threadprivate block against OpenMP's rules.
  fix: Find the call with gdb. Compile all files against the omp.h or omp_lib of the runtime that is loaded.

- id: libomp-affinity
  source: runtime
  pattern: 'OMP: Error #\d+: (?:Cannot set thread affinity|.{0,200} - exiting\.|.{0,40}unknown method|Function .{0,30}affinity)'
  sample: "OMP: Error #134: Cannot set thread affinity mask."
  cause: libomp cannot read the node's topology, or bind threads to the CPUs that were named.
  fix: Unset KMP_AFFINITY, KMP_TOPOLOGY_METHOD and OMP_PLACES, or set KMP_AFFINITY=disabled.

- id: libomp-lacks-gcc-feature
  source: runtime
  pattern: 'libgomp compatibility layer does not support'
  sample: "OMP: Error #277: libgomp compatibility layer does not support OpenMP feature: scan"
  cause: Code that GCC compiled runs on LLVM's libomp, which lacks this part of libgomp.
  fix: Let the program load GCC's own libgomp.so.1; 'offcheck inspect' shows which it gets.

- id: libomp-assertion
  source: runtime
  pattern: 'OMP: Error #\d+: (?:Assertion failure at|Monitor did not reap|Worker thread failed to join|Unable to terminate|runtime library not init)'
  sample: "OMP: Error #13: Assertion failure at kmp_affinity.cpp(3523)."
  cause: A check inside libomp failed. That is a bug in it, a mix of releases, or memory that the program overwrote.
  fix: >-
    Use ldd to check that libomp is the compiler's own, and try a newer one. If the file is about affinity,
    set KMP_AFFINITY=disabled.

- id: omptarget-internal-error
  broad: true
  source: runtime
  pattern:
    - '(?:Creating an existing|Destroying an invalid) (?:event|resource|stream)|[Ii]nvalid async (?:info|handle)'
    - 'error: .{0,120}(?:Invalid number of references|Impl not supported|Unknown action function|Cannot insert entry due)'
    - 'Target queue was nullptr|Event does not have any recorded|Synchronize event not impl|Error in ffi_prep_cif'
    - 'Invalid priority for constructor|requested allocator not implemented|error: .{0,120}RPC (?:server|\w+ handler) (?:on|for) device'
  sample: '"PluginInterface" error: Failure to create event: Creating an existing event'
  cause: >-
    The device plugin met an internal error, or lacks this feature for the device. That is a bug or a missing
    feature in the plugin.
  fix: >-
    Use ldd to check that libomp and libomptarget are the compiler's own, try a newer LLVM, and report it with
    a small example.

- id: libomp-environment
  source: runtime
  pattern: 'OMP: Error #\d+: (?:[GS]etting environment|Cannot open file|File name too long)'
  sample: 'OMP: Error #29: Cannot open file "/proc/cpuinfo" for reading:'
  cause: libomp cannot read a file or a variable that it needs to start.
  fix: See the system's error on the next line. Check KMP_CPUINFO_FILE, and that a container has /proc.

- id: omptarget-constructor-failed
  source: runtime
  pattern: 'error: Running [cd]tor \S+ failed'
  sample: "Libomptarget error: Running ctor 0x00000000002006d0 failed."
  cause: The kernel that constructs or destroys a 'declare target' global failed. Older LLVM releases cannot run those on AMD GPUs.
  fix: Give device globals constant initialisers and set them in a kernel, or use a newer LLVM.

# A program with images for several GPUs prints this in a healthy trace too.
- id: omptarget-image-incompatible
  source: runtime
  means: warning
  pattern: 'RTL --> Incompatible: '
  sample: "Target AMDGPU RTL --> Incompatible: Processor mismatch [Image: gfx90a] : [Env: gfx906:sramecc+:xnack-]"
  cause: The device image was built for another architecture, or another xnack or sramecc mode, than this GPU has.
  fix: Build again, with --offload-arch set to the name that follows "Env" in the message.

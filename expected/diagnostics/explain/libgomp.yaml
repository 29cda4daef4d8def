# libgomp and its plugins. Messages that the catalogue meets are in the folder above.

- id: gomp-bad-setting
  source: runtime
  pattern: 'libgomp: (?:Invalid (?:value for|environment variable|device number in)|Missing value at the end|Allocator of environment|Error parsing |Stack size |(?:leading zero|unsupported (?:long )?type|unterminated long type).* affinity format|overflow in omp_capture)'
  sample: "libgomp: Invalid value for environment variable OMP_NUM_THREADS"
  cause: >-
    An OpenMP environment variable or format has a value that libgomp cannot read, perhaps an empty one.
    libgomp ignores it and continues.
  fix: Correct or unset it. OMP_DISPLAY_ENV=true shows the values that libgomp uses.
  variants:
    - pattern: 'Stack size'
      cause: The system does not allow threads the stack that OMP_STACKSIZE or GOMP_STACKSIZE asks for.
      fix: Give a size with its unit, such as 512M. A bare number counts kilobytes.

- id: gomp-affinity
  source: runtime
  pattern: 'libgomp: (?:Affinity not supported|All places have been|Could not get CPU affinity|Error reading core/socket|Logical CPU |None of the places|Number of places reduced|Trying to remove a non-existing place)'
  sample: "libgomp: None of the places contain usable logical CPUs"
  cause: OMP_PLACES or GOMP_CPU_AFFINITY names CPUs that this process was not given, or the node's topology cannot be read.
  fix: Use OMP_PLACES=cores or threads, or unset both, and let the launcher give each rank its CPUs.

- id: gomp-host-resources
  source: runtime
  pattern:
    - 'libgomp: (?:Thread creation failed|Out of memory|could not create thread pool|atexit failed)'
    - 'asynchronous thread creation failed'
  sample: "libgomp: Thread creation failed: Resource temporarily unavailable"
  cause: The host has no threads left for libgomp, or no memory for their stacks.
  fix: Lower OMP_NUM_THREADS or OMP_STACKSIZE, and see 'ulimit -u', 'ulimit -v' and the job's limits.
  variants:
    - pattern: 'Out of memory'
      cause: >-
        libgomp could not allocate host memory. If the size is absurdly large, a mapped or private array has
        undefined bounds.
      fix: Check the bounds of what the directive names, and the job's limit on memory.

- id: gomp-data-not-mapped
  source: runtime
  pattern: 'libgomp: (?:\S+ (?:is )?not (?:a )?mapped|.{0,40}(?:[Pp]ointer|struct)[\w ]* (?:wasn''t|not) mapped|Trying to update \[|\S+ (?:outside mapped block|surrounds|is a bad (?:range|map))|present clause: no corresponding|no attachment counters|attach count )'
  sample: "libgomp: [0x7ffd3c10,+400] not mapped"
  cause: A directive or an OpenACC routine names data that is not on the device.
  fix: Put it there first with 'enter data' or a data region, on the same device, and again after it is reallocated.
  variants:
    - pattern: 'use_device_ptr'
      cause: use_device_ptr or host_data names data that is not on the device.
      fix: Map the data before that directive. For an array that is no pointer, use use_device_addr.
    - pattern: 'Trying to update|outside mapped|surrounds|bad (?:range|map)'
      cause: The range is larger than, or lies partly outside, the part that is on the device.
      fix: Use the same bounds as when the data was mapped, or map the whole array.
    - pattern: 'attach|struct|Struct|[Pp]ointer'
      cause: A pointer inside a struct or derived type is attached or detached, while the parent or the target is not on the device.
      fix: Map the parent first and then what its pointers point to. Unmap them in the opposite order.

- id: gomp-mapping-misused
  source: runtime
  pattern: 'libgomp: (?:(?:device|host) address \[.{1,60} is already mapped|refusing to (?:free|unmap) |cannot map data on shared-memory|[Dd]ynamic ref(?:erence count|count)|error in freeing device memory|invalid (?:device|host|host or device) address|invalid size)'
  sample: "libgomp: host address [0x7ffd3c10, +400] is already mapped"
  cause: Data is mapped twice, freed while it is mapped, or released by another means than the one that mapped it.
  fix: Pair acc_map_data with acc_unmap_data and 'enter data' with 'exit data', and unmap memory before acc_free.
  variants:
    - pattern: 'shared-memory'
      cause: acc_map_data was called while the program runs on the host, as it does when libgomp finds no GPU.
      fix: Run 'offcheck devices' in the same job, or skip the call where acc_get_device_type() is the host.
    - pattern: 'invalid|error in freeing'
      cause: A copy or a release was given an address or a size that is not that of a block on the device.
      fix: Check which argument is the device's and which the host's, and that the block is still allocated.

- id: gomp-copy-failed
  source: runtime
  means: symptom
  pattern: 'libgomp: (?:Copying of \w+ object |omp_target_memcpy\w* failed|memory copy failed|wait (?:all|on) .{0,20}failed|ordering of async ids|async \S+ creation failed|device (?:init|final)\w+ failed|kernel initialization failed|image unload fail)'
  sample: "libgomp: Copying of dev object [0x7f00..0x7f40) to host object [0x5500..0x5540) failed"
  cause: A step on the device failed. The driver's own error, often about an earlier kernel, is not in this log.
  fix: Look at the lines before it, and run with GOMP_DEBUG=1.

- id: gomp-no-device
  source: runtime
  pattern: 'libgomp: (?:no device (?:found|active|initialized)|no devices of type|device -?\d+ (?:out of range|not found)|unknown device type|omp_invalid_device|Request to .{1,20} non-existent GCN)'
  sample: "libgomp: no device found"
  cause: libgomp finds no GPU of the kind that was asked for. The job has none, or the driver or libgomp's plugin is missing.
  fix: Run 'offcheck devices' in the same job, install libgomp's plugin for the GPU, and check ACC_DEVICE_TYPE.
  variants:
    - pattern: 'out of range|\d not found|invalid_device|non-existent'
      cause: The device number is out of range. It must be less than the number of devices that this process sees.
      fix: Count from 0, by the rank within the node modulo the number of devices, and check ACC_DEVICE_NUM.

- id: gomp-call-out-of-order
  source: runtime
  pattern:
    - 'libgomp: (?:device already active|shutdown (?:during|in) |acc_set_device_type in |invalid async-argument|invalid dimension argument|omp_fulfill_event: |unknown omp_depend_t|couldn''t find matching task_reduction)'
    - 'MANDATORY, but device is finalized'
  sample: "libgomp: device already active"
  cause: An OpenMP or OpenACC routine was called at a point, or with a value, that the standard does not allow.
  fix: Initialise and choose the device once, before any data region, and shut it down last. Check handles and async values.

- id: gomp-error-directive
  source: runtime
  pattern: 'error directive encountered|Encountered user-directed error'
  sample: "libgomp: fatal error: error directive encountered: no such mode"
  cause: The program reached an 'error' directive of its own.
  fix: Find the message's text in the program's source.

- id: gomp-requires-differs
  source: runtime
  pattern: "'requires' directive with non-identical clauses|.requires.{1,3} directive with non-identical"
  sample: "libgomp: OpenMP 'requires' directive with non-identical clauses in multiple compilation units: 'unified_address' vs. 'reverse_offload'"
  cause: Files with device code differ in their 'requires' directives.
  fix: Put the directive in a header or module that every such file uses, libraries included.

- id: gomp-of-another-release
  source: runtime
  pattern: 'libgomp: .{0,60}(?:libgomp is too old|(?:unhandled|UNHANDLED) kind|Offload data incompatible with|not of expected format|Cannot map target variables|missing function was|invalid plugin function|unexpected (?:mapping|aggregation)|Cannot find reverse-offload|Indirect map variable not found)'
  sample: "libgomp: GOMP_target_enter_exit_data unhandled kind 0x1d"
  cause: The program asks for something that the libgomp or plugin which was loaded does not know. Most often they are older than the compiler.
  fix: >-
    Use ldd to check that libgomp.so.1 and its plugin are the compiler's own, and build all files with that
    GCC. If they are, report it.

- id: gomp-plugin-not-loaded
  source: runtime
  pattern: 'libgomp: (?:while loading |.{1,80} is missing )'
  sample: "libgomp: while loading libgomp-plugin-nvptx.so.1: libcuda.so.1: cannot open shared object file: No such file or directory"
  cause: libgomp could not load its plugin for the GPU, or the driver that the plugin needs, so kernels run on the host.
  fix: >-
    Install the plugin (libgomp-plugin-nvptx1 or -amdgcn1) beside this libgomp, and check that the driver is
    on the library path.
  variants:
    - pattern: ACC_PROFLIB
      cause: The profiling library in ACC_PROFLIB cannot be loaded.
      fix: Give its full path, or unset the variable.

- id: gomp-gcn-failed
  broad: true
  source: runtime
  pattern:
    - 'GCN fatal error: (?:Could not|Error|Asynchronous|Unknown GCN|GCN GPU|Scanning|Dumping)'
    - 'libgomp: (?:Could not find suitable memory region|Failed to (?:list all|obtain|assign IDs) |unhandled ISA|Possible kernel exit value)'
  sample: "libgomp: GCN fatal error: Error creating command queue"
  cause: A call of libgomp's plugin to AMD's HSA runtime failed. The line after it has the status.
  fix: Check that rocminfo works in the same job, and run with GCN_DEBUG=1. GCC may need an older or newer ROCm.
  variants:
    - pattern: 'Could not allocate'
      cause: The AMD GPU has no memory left for data, or for libgomp's heap and stacks.
      fix: Map less, give each rank its own GPU, or lower GCN_STACK_SIZE and GCN_NUM_TEAMS.
    - pattern: 'code object|executable|symbol'
      cause: ROCm refused the device image. It is for another architecture or xnack mode, lacks a symbol, or has a format that this ROCm dropped.
      fix: >-
        Link with the -march that rocminfo shows, run 'offcheck inspect', and use a ROCm release of about the
        same age as GCC.
    - pattern: 'Unknown GCN|unhandled ISA'
      cause: This libgomp does not know the GPU.
      fix: Use a newer GCC, or hide that GPU with ROCR_VISIBLE_DEVICES.
    - pattern: 'Asynchronous|exit value'
      cause: A kernel failed on the AMD GPU, by a bad address, a stack overflow or an abort.
      fix: Check what the kernel maps, raise GCN_STACK_SIZE, and find the place with rocgdb.

- id: gomp-launch-too-large
  source: runtime
  pattern: 'accelerator has insufficient (?:resources|barrier resources) to launch'
  sample: "libgomp: The Nvidia accelerator has insufficient resources to launch 'main$_omp_fn$0' with num_workers = 32 and vector_length = 128"
  cause: The kernel needs more registers or barriers for this many workers and vector lanes than the GPU has.
  fix: Lower num_workers or vector_length on that region, or set them with -fopenacc-dim.

- id: gomp-internal-error
  broad: true
  source: runtime
  pattern: 'libgomp: (?:priority_(?:queue|tree)_|Attempt to (?:downgrade|move first|unload|use)|Unable to (?:find priority|\S*lock a GCN)|internal libgomp|TODO|(?:Could not (?:un)?lock|Failed to (?:destroy|initialize)) (?:a GCN|serial)|Agent must be|Called kernel must|Could not find a GCN arena|Unknown queue element|Join async thread|No target arguments|Invalid number of dimensions|invalid dim|Unexpectedly large kernargs|Only warp size|OpenACC host fallback unimpl|Reverse offload of 32bit)'
  sample: "libgomp: priority_tree_next_task: t1 != t2"
  cause: >-
    libgomp met an internal error. That is a bug or a missing feature in libgomp, unless the program has
    overwritten libgomp's memory.
  fix: Check the program with AddressSanitizer, try a newer GCC, and report it with a small example.

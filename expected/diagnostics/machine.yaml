# These say nothing about a toolchain. A cell that shows one is an error, unless it is expected to.
- id: disk-full
  pattern: 'No space left on device|Disk quota exceeded|^(?!.*(?:WARNING|[Ww]arning)).*Read-only file system'
  sample: "w.c:1:1: fatal error: error closing /dev/full: No space left on device"
  source: program
  means: machine-fault
  cause: The output folder or TMPDIR cannot be written.
  fix: Free some space, or choose other folders.

- id: tool-killed
  pattern: 'Killed signal terminated program|unable to execute command: Killed|terminated with signal 9\b|^Killed$|: line \d+: +\d+ Killed( |$)'
  sample: "cc: fatal error: Killed signal terminated program sh"
  source: compiler
  means: machine-fault
  cause: Something outside killed a part of the compiler, most often for lack of memory.
  fix: Lower -j, or ask for more memory.
  variants:
    - pattern: '^Killed$|: line \d+: '
      cause: Something outside killed the process, most often for lack of memory.
      fix: Ask for more memory, or run fewer jobs or ranks at a time.

- id: limit-reached
  pattern: 'virtual memory exhausted|: out of memory allocating \d+ bytes|LLVM ERROR: out of memory|failed to map segment from shared object|File size limit exceeded|Too many open files'
  sample: "virtual memory exhausted: Cannot allocate memory"
  source: program
  means: machine-fault
  cause: A limit on memory, file size or open files was reached, as is common on login nodes.
  fix: Check the limits with 'ulimit -a', or run in a batch job.

- id: mpi-cannot-start
  pattern: "\\b(orte|opal)_init failed|\\b(orte|opal)_init\\+0x|orte_session_dir failed|No network interfaces were found for out-of-band|PMIx server's listener thread failed"
  sample: "  orte_session_dir failed"
  source: launcher
  means: machine-fault
  cause: Open MPI could not set itself up on this node, so the program was never tried.
  fix: See whether 'mpirun -n 1 true' works here. It needs a writable TMPDIR and a loopback interface.

- id: no-processes-left
  pattern: '\b(v?fork|posix_spawn\w*)( failed)?: (retry: )?Resource temporarily unavailable'
  sample: "bash: fork: retry: Resource temporarily unavailable"
  source: program
  means: machine-fault
  cause: The limit on processes was reached.
  fix: Lower -j, or raise 'ulimit -u'.

- id: cuda-device-unavailable
  pattern: 'CUDA-capable device(?:s|\(s\))? (is/are|are) busy or unavailable'
  source: runtime
  means: machine-fault
  cause: Another process took the GPU, which is in exclusive mode.
  fix: Run where the GPU is allocated to this job.

- id: shim-cannot-start
  pattern: '^offcheck-shim: cannot start /'
  sample: "offcheck-shim: cannot start /opt/gone/ld-linux-x86-64.so.2: No such file or directory"
  source: loader
  means: machine-fault
  cause: The toolchain's own loader is gone from the cache folder.
  fix: Run 'offcheck setup' again.

# A cell that prints this on a shared GPU, and then works alone, is not flaky.
- id: lack-of-resources
  pattern:
    - '(?i)out.?of.?(?:device.?|host.?)?(?:memory|resources)|\b(?:no|not enough|insufficient) (?:free |device |gpu )?memory'
    - '(?:cannot|could not|failed to|failure to|unable to) alloc|allocation fail|bad_alloc|\bOOM\b|too many resources|\b(?:is|are) busy'
  sample: "libgomp: cuCtxCreate error: out of memory"
  means: shortage

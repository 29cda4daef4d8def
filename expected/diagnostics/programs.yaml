# What a program, its language's runtime or the shell prints of its own failure.

- id: program-signal
  pattern:
    - '(?:^|\d +|: +|\] )(?:Segmentation fault|Bus error|Illegal instruction|Floating point exception|Aborted)(?:: [1-9]\d?)?(?: +\(core dumped\)|$)'
    # With no core file, bash puts the command behind the signal. Other shells may go on from a half line.
    - '(?:: line \d+:|^) +\d+ (?:Segmentation fault|Bus error|Illegal instruction|Floating point exception|Aborted)'
    - '(?<![A-Za-z] )Segmentation fault(?: \(core dumped\))?$|(?:^|\d )Trace/breakpoint trap(?: |$)'
    - '^zsh: (?:segmentation fault|bus error|illegal hardware instruction|floating point exception|abort |IOT instruction)'
    - '[Rr]eceived signal:? SIG(?:SEGV|BUS|ILL|FPE|ABRT)|Program terminated with signal SIG'
    - 'forrtl: severe \(174\)|Caught signal (?:4|7|8|11) \((?!.*invalid permissions)'
    - '\] Signal: [A-Z][a-z]+[\w ]* \(\d+\)|Caught signal number \d+'
    - ': rank \d+ died from signal (?!15)|\*\*\*Exception: (?:SegFault|Illegal|Numerical)'
  sample: Segmentation fault (core dumped)
  unless: [tool-was-killed]
  source: program
  fatal: true
  means: symptom
  cause: The program died of a signal on the host, and the log does not say why.
  fix: >-
    Get a backtrace from gdb or the core file, and run 'offcheck inspect' on the program. Look for a device
    address that host code uses, and try 'ulimit -s unlimited' and a larger OMP_STACKSIZE.
  variants:
    - pattern: 'Illegal|SIGILL|signal 4 '
      cause: The host's processor met an instruction that it lacks, or a trap that the compiler put in for undefined code.
      fix: Build for the compute node's processor, not the login node's (-march, or NVHPC's -tp).
    - pattern: 'Abort|SIGABRT'
      cause: The program or a library called abort, and its reason is not in this log.
      fix: Keep standard error too, with 2>&1, and get a backtrace from gdb.
    - pattern: 'Floating|SIGFPE|signal 8 '
      cause: The host divided an integer by zero, or trapped a floating-point exception.
      fix: Get a backtrace from gdb. If it lies in a GPU driver's start-up, turn traps on only after the first kernel.
    - context: memory-copy-in-mpi
      cause: The program crashed in or near an MPI call. With a device buffer, that happens if MPI is not GPU-aware.
      fix: >-
        Try host buffers. If they work, use an MPI that was built for the GPU and turn that on, as with
        MPICH_GPU_SUPPORT_ENABLED=1 on Cray or I_MPI_OFFLOAD=1 for Intel MPI.

- id: program-exception
  heading: true
  pattern: 'terminate called after throwing an instance of|terminating (?:with|due to) uncaught exception|Unhandled exception'
  sample: "terminate called after throwing an instance of 'std::runtime_error'"
  source: program
  fatal: true
  aborts: true
  means: error
  cause: The program threw a C++ exception that nothing caught. offcheck does not know the precise cause.
  fix: Read the text after what(), and find the place with gdb's 'catch throw'.
  variants:
    - pattern: 'ErrorMemoryAllocation|(?i:out of (?:device )?memory)'
      cause: An allocation on the GPU failed. The data is too large, or several processes share the GPU.
      fix: Make the problem smaller or use more GPUs, and give each rank its own.
    - pattern: 'bad_alloc'
      cause: The host had no memory for an allocation, or its size was wrong.
      fix: Ask for more memory or run fewer ranks on a node, and check the size that is asked for.

- id: program-assertion
  pattern: '\S:\d+:? .{0,900}?\bAssertion .{1,900} failed\.?`?$'
  sample: "app: grid.c:40: refine: Assertion `n > 0' failed."
  broad: true
  source: program
  fatal: true
  aborts: true
  cause: An assertion failed in the program or in a library.
  fix: Read the condition at the named file and line, and get a backtrace from gdb.
  variants:
    - pattern: 'block: \[\d+,\d+,\d+\], thread'
      cause: An assertion failed inside a kernel.
      fix: Read the condition at the named file and line. The thread's number tells which element broke it.
    - context: memory-copy-in-mpi
      cause: >-
        An assertion failed in or under MPI. With device buffers, that is most often a bug or a missing
        feature in its GPU support.
      fix: Try host buffers, another transport (UCX_TLS) or a newer UCX and MPI, and report it there.
    - pattern: '/(?:libomptarget|offload|openmp/runtime)/'
      cause: An assertion failed inside LLVM's OpenMP runtime, which is a bug in it or a mix of its releases.
      fix: Use ldd to check that libomp and libomptarget are the compiler's own, try a newer release, and report it.

- id: program-heap-corrupted
  pattern:
    - 'double free (?:or corruption|detected)'
    - '(?:free|munmap_chunk|realloc)\(\): invalid (?:pointer|size|next size|old size)'
    - 'malloc\(\): (?:corrupted|invalid|unaligned|memory corruption)|malloc_consolidate\(\): |corrupted (?:size vs|double-linked)'
    - 'stack smashing detected|ERROR: AddressSanitizer: '
  sample: "double free or corruption (out)"
  source: program
  fatal: true
  aborts: true
  means: symptom
  cause: The host's memory was overwritten or freed twice. A map or update past the end of an array does that too.
  fix: Run a build without offload under AddressSanitizer or valgrind, and check the bounds of what is copied back.

- id: fortran-runtime-error
  pattern:
    - 'Fortran runtime error: |forrtl: (?:severe|error) \((?!78\)|69\))|: UNRECOVERABLE library error'
    - 'fatal Fortran runtime error|\d: (?:DE)?ALLOCATE: |FIO-F-\d+/|\d: Null pointer for '
    - '\d: Subscript out of range'
  unless: [pinned-allocation-failed]
  sample: "Fortran runtime error: Index '11' of dimension 1 of array 'a' above upper bound of 10"
  source: program
  fatal: true
  means: error
  cause: >-
    The Fortran runtime stopped the program, for the reason that the line gives. offcheck does not know the
    precise cause.
  fix: Build with -g and the compiler's bounds checks and traceback, first without offload.
  variants:
    - pattern: 'ALLOCATE: \d+ bytes requested; status = 2'
      cause: A CUDA Fortran or managed allocation failed, as the GPU's memory is used up.
      fix: Allocate less, give each rank its own GPU, and use nvidia-smi to see who holds the memory.
    - pattern: 'not enough memory|insufficient virtual memory|Allocation would exceed'
      cause: >-
        An ALLOCATE failed for lack of memory. With managed or pinned allocation, the memory comes from the
        GPU's driver, which sets the limit.
      fix: Check the size that is asked for, run fewer ranks on a node, or build without managed or pinned memory.

# The widest form of all. It leaves out a program's own figures, such as "Error: norm is 1.2e-9".
- id: other-error
  pattern: '^(?:[\w./+-]+: )?(?:error: |Error: |ERROR: |[Ff]atal error: |Fatal Error: |FATAL ERROR: |(?:Runtime|Value|Import|OS|Memory)Error: )(?![-+\d]|[Nn]o(?:ne| errors?)\b|.*(?:= *[-\d.]+|\d[eE][-+]?\d+|\s-?\d*\.\d+%?)$)\S+ \S+(?: \S|$(?<=[a-z]{4}))'
  sample: "error: something new went wrong"
  broad: true
  source: program
  means: error
  name_after: '(?i:cannot (?:find|open|load)|could not (?:find|open|load)|unable to (?:find|open|load)|failed to (?:find|open|load)|missing)(?: (?:the |shared |dynamic )*(?:library|file|symbol))?:? [`''"]?|(?<![^\s`''"])(?=[\w./+-]+[''"]?:? (?:is |was )?(?:not found|missing|cannot open|No such file))'
  cause: A tool or the program reports an error whose precise cause offcheck does not know.
  fix: Find the command that printed it, in the lines above, and run that alone with its verbose option.

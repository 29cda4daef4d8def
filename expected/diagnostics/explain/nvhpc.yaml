# NVIDIA's HPC compilers, and PGI's before them. These follow public reports; none was seen in a run.

- id: nvhpc-no-routine-information
  source: compiler
  pattern: '-[SFW]-\d+-.{0,300}(?:acc routine information|Procedures called in a compute region)'
  sample: "NVFORTRAN-S-1061-Procedures called in a compute region must have acc routine information - halve (a.f90: 9)"
  cause: A compute region calls a procedure that has no 'acc routine' or 'declare target' directive, and so no device version.
  fix: Move the call out of the region, or mark the procedure and its interface with 'acc routine seq' or 'declare target' if it is yours.
  variants:
    - pattern: &runtime-call 'pg(?:f90|hpf|io|cr)\w*|pg[fi]_|f90io|__cxa|_Unwind'
      cause: &runtime-cause A statement in the region calls the compiler's runtime, as I/O, strings, array temporaries and some intrinsics do, and that has no device version.
      fix: &runtime-fix Move that statement out of the region, or write it as a plain loop. Pass whole arrays and not sections.

- id: nvhpc-device-step-failed
  source: compiler
  means: symptom
  pattern: 'Device compiler exited with error status'
  sample: "NVC++-F-0155-Compiler failed to translate accelerator region (see -Minfo messages): Device compiler exited with error status code (a.c: 1)"
  cause: The device's compiler failed on the code that NVHPC made, most often by a compiler bug. Its own message comes before this line.
  fix: Try another release, another -gpu=cudaX.Y or a lower optimisation level, and report it with a small example.

- id: nvhpc-accelerator-restriction
  source: compiler
  means: warning
  pattern: 'Accelerator restriction: '
  sample: "     12, Accelerator restriction: size of the GPU copy of a is unknown"
  cause: The compiler could not make a kernel of the region, for the reason that this line gives.
  fix: Move the statement that it names out of the region, or write it more plainly.
  variants:
    - pattern: 'size of the GPU copy'
      fix: Name the array with its bounds in a data clause, as in copy(a[0:n]).
    - pattern: 'call to|routine information'
      fix: Mark the routine with 'acc routine seq', or move the call out of the region.

- id: nvhpc-compile-error
  source: compiler
  broad: true
  pattern:
    - '(?:NVFORTRAN-|NVC\+\+-|PGC\+\+-)[SF]-\d+-|F90-S-\d|F90-F-\d|PGFTN-[SF]-\d|PGCC-S-\d|PGCC-F-\d|PGC-S-\d|PGC-F-\d'
    - '-W-0155-(?:Compiler failed to translate|Accelerator region ignored|Kernel region ignored)'
  sample: "NVFORTRAN-S-0099-Illegal use of derived type (a.f90: 4)"
  cause: The compiler rejects the named line, for a reason that offcheck does not know.
  fix: >-
    Fix the first error. Compile without the offload flags to see whether they cause it. With them, -Minfo
    prints more detail.
  variants:
    - pattern: 'device attribute mismatch|device-resident object|[Hh]ost array used in|attribute mismatch'
      cause: A statement or call mixes host data with CUDA Fortran's device data in a way that is not allowed.
      fix: Pass device data inside 'host_data use_device' or 'use_device_addr', and compute with it only in kernels. Compile with -cuda.
    - pattern: 'maximum stack size for a GPU'
      cause: A kernel's private or local arrays need more than the 512 KiB that a GPU thread can have.
      fix: Make them smaller, make them private to the gang, or allocate one array with a slice for each iteration.
    - pattern: '(?i)Syntax error at or near (?:identifier )?(?:ACC|OMP|MP_|!\$)'
      cause: A directive cannot be parsed. Most often a stray & at the end of the directive above joins the two.
      fix: Remove the trailing continuation mark from the directive above the named line. Otherwise check this directive's spelling and place.
    - pattern: 'Syntax error'
      cause: The line cannot be parsed. If it is a directive, it has a typing mistake, a broken continuation, or a clause that this release lacks.
      fix: Check it and the & of the line above, and that files with preprocessor lines are preprocessed. Otherwise try a newer release.
    - pattern: *runtime-call
      cause: *runtime-cause
      fix: *runtime-fix
    - pattern: '(?i)Module variables used in acc routine|External (?:and Static )?variables|need to be in .{0,20}declare|declare create'
      cause: A device routine uses a global or module variable that has no copy on the device.
      fix: Add 'acc declare create' or 'declare target' beside its definition and update it before use, or pass it as an argument.
    - pattern: '(?i)Could not find allocated-variable index|Cannot determine bounds|size of the GPU copy|Missing length for array|Unknown variable reference|must appear in a (?:proper )?data clause|Data clause (?:needed|required)'
      cause: The compiler cannot tell how to put this variable on the device, or how large it is.
      fix: Name it with its bounds in a data clause, or copy it to a local variable first. -Minfo=accel shows more.
    - pattern: '(?i)Unsupported|not (?:yet )?(?:supported|implemented)|Unimplemented'
      cause: The region or directive uses something that this release cannot compile for the GPU.
      fix: Move that out of the region or write it more plainly, or use a newer release. -Minfo=accel or -Minfo=mp names the line.
    - pattern: '(?i)failed to translate accelerator region|region ignored'
      cause: The compiler could not make a kernel of this region.
      fix: Compile with -Minfo=accel or -Minfo=mp for the reason, and simplify the statement that it names.
    - pattern: '(?i)has not been explicitly declared|could not resolve generic'
      cause: A name is not declared, or no procedure of that name takes these arguments. A clause may name a variable that is gone.
      fix: Declare it or use its module. For OpenMP and OpenACC routines, check the flag and that this release has them.
    - pattern: '(?i)directive|clause|pragma|OpenMP|OpenACC|\bACC\b|compute region|DO loop expected|atomic|collapse|gang|reduction'
      cause: The compiler rejects a directive, or the statement under it, by the rule that the line names.
      fix: Check its place, its clauses and its 'end'. If the standard allows it, try a newer release.

- id: nvhpc-device-compiler-failed
  source: compiler
  means: crash
  pattern: 'nvvmCompileProgram error|NVVM_ERROR_COMPILATION|\.gpu \(\d+, \d+\): parse |\.ll:\d+:\d+: error: '
  sample: "nvvmCompileProgram error 9: NVVM_ERROR_COMPILATION."
  cause: The compiler's back end refuses the code that its front end made. That is a compiler bug, or a CUDA that does not fit the compiler.
  fix: Use a CUDA that came with the compiler, try another release or a lower optimisation level, simplify the region, and report it.
  variants:
    - pattern: 'use of undefined value'
      cause: The device code refers to a variable or routine that the compiler did not make for the device.
      fix: Give it 'acc declare' or 'acc routine' ('declare target' in OpenMP), or keep it out of the region. If it has that, report the bug.

- id: nvhpc-install-broken
  source: compiler
  pattern:
    - '-Error-.{0,100}(?:is not available in this installation|not (?:supported|installed) |RC file |Required tool |makelocalrc|[Pp]lease run|CUDA (?:version|toolkit))'
    - 'localrc.{0,60}(?:has not been created|does not exist)|Error in path \S+ |pgi-\S+: LICENSE MANAGER'
  sample: "nvc-Error-CUDA version 11.0 is not available in this installation."
  cause: This install of NVHPC lacks the CUDA release, tool or settings file that the command needs, or that CUDA lacks the architecture.
  fix: Choose a CUDA that it has with -gpu=cudaX.Y, or name one in NVHPC_CUDA_HOME. After a change of GCC or a move, run makelocalrc.

- id: nvhpc-device-out-of-memory
  source: runtime
  pattern: 'Out of memory allocating \d+ bytes of device memory'
  sample: "Out of memory allocating 8589934592 bytes of device memory"
  cause: The GPU's memory is used up. The data or a private array is too large, is never released, or several ranks share the GPU.
  fix: Give each rank its own GPU, pair each 'enter data' with an 'exit data', and see the sizes with NV_ACC_NOTIFY=16.

- id: nvhpc-no-device-code
  source: runtime
  pattern:
    - 'No CUDA device code available|Rebuild this file with -|Could not run target region on device'
    - 'Could not find GPU binary file|No accelerator device found for|No NVIDIA/CUDA version of this construct'
    - 'Current region was compiled for'
  sample: "Accelerator Fatal Error: No CUDA device code available"
  cause: The program has no code for the GPU that it finds, or it finds none.
  fix: >-
    Check that nvidia-smi works in the same job. Compile and link with the same -acc or -mp=gpu, and that
    GPU's -gpu=ccXY.

- id: nvhpc-data-not-present
  source: runtime
  pattern: 'FATAL ERROR: data in .{1,40} was not found on device|partially present on the device|Present table lookup failed'
  sample: "FATAL ERROR: data in update device clause was not found on device 1: name=a"
  cause: An update or use_device clause names data that is not on this device, or only in part.
  fix: Put it there first with 'enter data' or a data region, and again after it is reallocated. For optional data, add if_present.

- id: nvhpc-device-heap
  source: runtime
  pattern: 'FORTRAN AUTO ALLOCATION FAILED'
  sample: "FATAL ERROR: FORTRAN AUTO ALLOCATION FAILED"
  cause: A device routine has automatic arrays. Each thread allocates them on the device's small heap, which has run out.
  fix: Give them a fixed size or pass them in as private arrays, or raise NV_ACC_CUDA_HEAPSIZE.

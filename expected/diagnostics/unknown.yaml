# Each tool's general form of error, for messages that no other diagnostic knows. The first that
# matches a line takes it, so the widest come last.

# CUDA's codes 700 and 714 to 719, and HSA's for the same. Which of them a bad access gives depends on the GPU.
- id: kernel-fault
  pattern: &fault
    - 'an illegal (?:memory access|instruction) was encountered|unspecified launch failure'
    - ': (?:misaligned address|invalid program counter|hardware stack error)'
    - 'operation not supported on global/shared address space'
    - 'returned error 7(?:00|1[4-9])\b'
    - 'CUDA_ERROR_(?:ILLEGAL_(?:ADDRESS|INSTRUCTION)|MISALIGNED_ADDRESS|INVALID_(?:ADDRESS_SPACE|PC)|HARDWARE_STACK_ERROR|LAUNCH_FAILED)\b'
    - 'emory access fault by GPU |GCN fatal error: Asynchronous queue error'
    - 'HSA_STATUS_ERROR_(?:MEMORY_(?:APERTURE_VIOLATION|FAULT)|ILLEGAL_INSTRUCTION|EXCEPTION)\b'
  sample: "Runtime message: HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION: The agent attempted to execute an illegal shader instruction."
  source: runtime
  means: error
  broad: true
  covers: true
  aborts: true
  unless: software-device-said-why
  cause: &fault-cause >-
    A kernel faulted. It used a bad address, called something that is not a device function, or hit a trap.
  fix: &fault-fix Map what each pointer points to. compute-sanitizer or rocgdb names the kernel and the place.

- id: gomp-error
  pattern: '(?:^|[\s:\]])libgomp: \S'
  sample: "libgomp: something new went wrong"
  source: runtime
  means: error
  unless: software-device-said-why
  cause: GCC's OpenMP and OpenACC runtime reports an error whose precise cause offcheck does not know.
  fix: Run again with GOMP_DEBUG=1 to see the step that fails, and 'offcheck inspect' on the program.
  variants:
    - &faulted {pattern: *fault, cause: *fault-cause, fix: *fault-fix}

- id: omptarget-error
  pattern:
    - 'omptarget (?:fatal )?error\b|(?:PluginInterface"?|AMDGPU|TARGET \w+ RTL"?) (?:fatal )?error(?: \d+)?: '
    - 'CUDA error: (?![Nn]o error|\w*[Ss]uccess|0\b)|OFFLOAD ERROR: |\boffload error: |(?:LEVEL0|LEVEL_ZERO|OPENCL) (?:fatal )?error: '
    - '(?:LEVEL0|LEVEL_ZERO|OPENCL) RTL --> Error: '
  sample: "omptarget error: Something new went wrong"
  unless: software-device-said-why
  source: runtime
  aborts: true
  means: error
  cause: LLVM's offload runtime reports an error whose precise cause offcheck does not know.
  fix: Build with -g, run with LIBOMPTARGET_INFO=-1 to see the step that fails, and try 'offcheck inspect'.
  variants:
    - *faulted
    - context: intel
      cause: Intel's offload runtime reports an error whose precise cause offcheck does not know.
      fix: Run again with LIBOMPTARGET_DEBUG=1 to see the driver's own error.

- id: libomp-error
  pattern: 'OMP: Error #\d+|OMP: System error #\d+'
  sample: "OMP: Error #999: Something new went wrong."
  source: runtime
  aborts: true
  means: error
  cause: LLVM's or Intel's OpenMP runtime reports an error whose precise cause offcheck does not know.
  fix: Read any "OMP Hint" below it, and run with KMP_SETTINGS=1 to see the settings that the runtime uses.

- id: nvhpc-runtime-error
  pattern: 'Accelerator Fatal Error: |Fatal error: expression .{1,300} is not equal to expression'
  sample: "Accelerator Fatal Error: Something new went wrong"
  source: runtime
  means: error
  cause: NVHPC's runtime reports an error whose precise cause offcheck does not know.
  fix: Run with NV_ACC_NOTIFY=3 to see the last kernel and transfer, and under compute-sanitizer.
  variants:
    - pattern: 'Failed to find device function'
      cause: >-
        The program has no GPU code for this kernel. It was built for another architecture, or the link left
        the device code out.
      fix: Compile and link every file with the same -acc or -mp=gpu, and that GPU's -gpu=ccXY.
    - pattern: 'HX_CU_CALL_CHECK.*Synchronize'
      cause: A kernel failed on the GPU, most often by a bad address. This release of NVHPC's OpenMP runtime hides CUDA's error.
      fix: Find the access with compute-sanitizer, and check the map clauses and the bounds.

- id: cray-runtime-error
  pattern: 'CRAY_ACC_ERROR|\bACC: ERROR '
  sample: "ACC: libcrayacc/acc_runtime.c:1 CRAY_ACC_ERROR - Something new went wrong"
  source: runtime
  means: error
  cause: Cray's offload runtime reports an error whose precise cause offcheck does not know.
  fix: Run with CRAY_ACC_DEBUG=2 to see the last kernel and transfer.

- id: slurm-error
  pattern: '\b(?:srun|sbatch|salloc|slurmstepd(?:-\S+)?): error: '
  sample: "srun: error: Something new went wrong"
  source: launcher
  means: error
  cause: Slurm reports an error whose precise cause offcheck does not know.
  fix: See whether the same options start 'hostname', and add -v to them.

- id: mpi-error
  pattern:
    - '\*\*\* An error occurred in |Fatal error in (?:P?MPI|internal)_\w+|MPICH ERROR \['
    - '\b(?:ORTE|PRTE)_ERROR_LOG: |\[(?:mpiexec|proxy:)\S+\] \w+ \(\S+:\d+\): '
  sample: "*** An error occurred in MPI_Allreduce"
  source: launcher
  means: error
  cause: The MPI library or its launcher reports an error whose precise cause offcheck does not know.
  fix: >-
    Read the error stack below it. If the call was given device memory, try host buffers, and
    compare the ranks with 'offcheck doctor'.
  variants:
    - pattern: 'Invalid rank|MPI_ERR_RANK'
      cause: A call names a rank that does not exist. If the launcher is another MPI's, every process is rank 0 of 1.
      fix: Print the communicator's size. If it is 1, start the program with its own MPI's launcher, or with the right srun --mpi.

- id: linker-error
  pattern:
    - '\b(?:ld|ld\.\w+|lld|mold|llvm-link|linker-wrapper|nvlink-wrapper|collect2): (?:fatal )?error: '
    - 'nvlink (?:error|fatal)\s*: |mold: fatal: '
    - '(?:\bld|ld\.\w+): cannot '
    - '(?:/bin/ld|ld\.bfd|ld\.gold|nvptx-ld): (?!.*(?:[Ww]arning|NOTE|skipping|missing \.note|[Ii]n function|more undefined|DWARF|: (?:definition of|reference to) |mode |total time|data size|first defined|:$))\S'
  sample: "ld.lld: error: something new went wrong"
  source: linker
  means: error
  name_after: '(?i:cannot (?:find|open|load)|could not (?:find|open|load)|unable to (?:find|open|load)|failed to (?:find|open|load)|missing)(?: (?:the |shared |dynamic )*(?:library|file|symbol))?:? [`''"]?|(?<![^\s`''"])(?=[\w./+-]+[''"]?:? (?:is |was )?(?:not found|missing|cannot open|No such file))'
  cause: The linker reports an error whose precise cause offcheck does not know.
  fix: Link again with -v to see which link it is, the host's or the device's, and what it was given.
  variants:
    - pattern: 'LLVMgold\.so'
      cause: The objects hold LLVM's bitcode, and this LLVM was built without the plugin through which GNU ld reads it.
      fix: Link with -fuse-ld=lld, or build without -flto.
    - pattern: 'symbol multiply defined'
      cause: Two objects define the same device symbol, or one library is in the device link twice.
      fix: Keep one definition, make functions in headers inline or static, and name each archive once.

- id: ptxas-error
  pattern: '\bptxas .*(?:error|fatal)\s*: '
  sample: "ptxas fatal   : Something new went wrong"
  source: compiler
  means: error
  cause: NVIDIA's assembler refuses the PTX, for a reason that offcheck does not know.
  fix: Build with -save-temps and read the named line of the PTX. Try another architecture or CUDA release.
  variants:
    - pattern: 'Call has wrong number of parameters|Type of argument does not match formal parameter|Arguments mismatch for instruction .call'
      sample: "ptxas /tmp/a.o, line 5; error   : Call has wrong number of parameters"
      cause: A call and its function disagree on the arguments, which PTX does not allow. GCC before 15 gets this wrong for a routine that returns an empty struct.
      fix: Give such a struct a member, or use GCC 15 or later. Give every other device routine one prototype or interface.
    - pattern: 'Memory allocation failure'
      cause: ptxas ran out of memory on a very large kernel.
      fix: Run fewer compilations at once, inline less or split the kernel, and build without -g.
    - pattern: 'Label expected for argument 0 of instruction|Call target not recognized'
      sample: "ptxas main-sm_90.s, line 67; error   : Label expected for argument 0 of instruction 'call'"
      cause: The PTX has a call with no valid target. flang 21 writes one for EXP in a kernel.
      fix: Build with -save-temps, and read the named line. Keep that call out of kernels, or use another compiler.
    - pattern: 'Rounding modifier required for instruction .cvt'
      cause: The compiler wrote a conversion that is not valid PTX. GCC before 15 does so where unoptimised code passes a small struct of doubles by value.
      fix: Pass the struct by reference, or use GCC 15 or later.

# The message is on the line after this one.
- id: cray-compile-error
  pattern: '\b(?:ftn|CC|cc)-\d+ [\w+]+(?:: ERROR|: LIMIT)\b'
  sample: "ftn-113 ftn: ERROR SOLVE, File = a.f90, Line = 4, Column = 7"
  source: compiler
  means: error
  heading: true
  cause: The Cray compiler reports an error whose precise cause offcheck does not know.
  fix: >-
    Run Cray's 'explain' on the message's number. Compile with -hnoacc -hnoomp to see whether offload causes
    the error.
  variants:
    - pattern: 'has compile errors'
      cause: The module that this line uses did not compile. Its own error came earlier.
      fix: Fix the first error of the build, remove the stale .mod file, and build again.
    - pattern: '(?i)directive|clause|OpenMP|OpenACC|!\$(?:omp|acc)'
      cause: The Cray compiler rejects a directive, by the rule that the message names.
      fix: Check its spelling, place and clauses; Cray's 'explain' has the rule for each number. If the standard allows it, try a newer CCE.

- id: compile-error
  pattern:
    - ':\d+: (?:fatal )?error: |sorry, unimplemented: |^(?:Fatal )?Error: .* at \(1\)|\.[sS]:\d+: Error: '
    - '^Fatal Error: |f951: (?:Fatal )?Error: '
    - '\b(?:lto1|lto-wrapper|mkoffload|cc1\w*|f951|cc|c\+\+|ifx|ifort|icp?[xc]|dpcpp|hipcc|llc|opt|llvm-\w+|(?:gcc|g\+\+|gfortran|clang|clang\+\+|flang|amdclang|amdclang\+\+|amdflang)(?:-[\w.-]+)?): (?:fatal )?error: '
    - '(?:NVFORTRAN-|NVC\+\+-|PGC\+\+-)[SF]-\d|F90-S-\d|F90-F-\d|\b(?:nv|pg)[\w+]+(?:-Error-|-Fatal-)'
    - '(?:", line \d+|\w\(\d+\)): (?:catastrophic )?(?:error: |error #\d)'
    - '\w: (?:error #\d+|catastrophic error): '
    - '\b(?:nvcc fatal|nvcc error|fatbinary fatal|nvptx-as: )|", line [\d.]+: 15\d\d-\d+ \([SU]\)|^error: loc\('
    - '<command-line>: error: |^error: <unknown>:|^(?:fatal )?error: unable to '
  sample: "main.c:3:1: error: expected ';' before '}' token"
  source: compiler
  means: error
  cause: The compiler reports an error whose precise cause offcheck does not know.
  fix: >-
    Fix the first error, as the rest may follow from it. Compile without the offload flags to see whether they
    cause it.
  variants:
    - pattern: 'invalid operand|invalid instruction|instruction not supported on this GPU'
      context: amd-gpu
      cause: The assembler refuses the AMD code that it was given. Unless that is your own inline assembly, it is a bug in the compiler's back end.
      fix: Build without -save-temps or at another optimisation level, use a newer compiler, and report it.
    - pattern: 'bad value .{1,3}(?:sm_|gfx)\w+.{1,3} for .{1,3}-m(?:arch|tune)'
      cause: The GPU's architecture was given to the host's compiler.
      fix: Pass it to the device's compiler instead, as in -foffload-options=nvptx-none=-march=sm_80.
    - pattern: '__builtin_ia32_|__builtin_neon_|\b_+(?:Float\d+x?|bf16|float128)\b'
      cause: A header of the host uses a built-in function or type that this compiler lacks, or lacks for the device. Most often the headers are from a newer GCC or C library.
      fix: Use a newer compiler or an older GCC's headers, and keep headers of intrinsics, such as <immintrin.h>, out of files with device code.
    - pattern: 'Type mismatch (?:between actual|in argument)|Rank mismatch (?:between actual|in argument)'
      cause: A procedure is called with arguments of the wrong type or rank. From release 10 on, gfortran makes that an error even without an interface.
      fix: Fix the call, or use the library's module, such as 'use mpi'. -fallow-argument-mismatch makes it a warning.
    - pattern: 'nvcc fatal.*(?:know what to do with|single input file is required)'
      cause: nvcc was given an option that is meant for another compiler, and treated it as a file name.
      fix: Pass the host compiler's options through -Xcompiler and the linker's through -Xlinker, and compile other languages with their own compilers.
    - pattern: '-Error-OpenMP GPU Offload is available only'
      cause: NVHPC offloads OpenMP only to GPUs from Volta on, and found an older one or none.
      fix: Name the target with -gpu=cc70 or later. On an older GPU, use OpenACC.
    - pattern: '\[-Werror'
      cause: The compiler warns of this line, and the build treats warnings as errors.
      fix: Fix the line, or stop that one warning from being an error with -Wno-error=NAME.
    - pattern: '(?i)(?:undeclared|not declared|implicit declaration|no IMPLICIT type|undefined|unknown type|not have a type|not found in module).{0,40}\b(?:omp|acc)_|\b(?:omp|acc)_\w+.{1,12}(?:undeclared|not declared|no IMPLICIT type|is undefined|not name a type|referenced at)'
      cause: The name is not in this compiler's OpenMP or OpenACC interface, or that header or module is not included.
      fix: Include omp.h or openacc.h, or use omp_lib or openacc. If that is there, the name is newer than this compiler, or a vendor's own.
    - context: quoted-directive
      cause: The compiler rejects this directive. It has a mistake, or uses a part of the standard that this compiler lacks.
      fix: Check its spelling, its continuation marks and the names in its clauses. If they are right, use a newer compiler.

# What flang cannot build for a GPU, or builds wrongly.

- &array-assignment
  case: flang/array-assignment
  family: llvm
  device: nvptx
  version: "21"
  axes: {assigns: whole}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: _FortranAAssign
  cause: An assignment to a whole allocatable array calls flang's runtime library, which the device's link lacks.
  fix: Write the assignment as a loop.
  blame: documented-limit
  why: flang's runtime library for GPUs is an optional build, which the toolchain lacks.
  references:
    - https://github.com/ROCm/llvm-project/issues/201
    - https://github.com/llvm/llvm-project/issues/187720
- {<<: *array-assignment, device: amdgcn, diagnostic: lld-undefined-symbol}

- &print
  case: flang/print
  family: llvm
  device: nvptx
  version: "21"
  axes: {statement: print}
  stage: link
  diagnostic: nvlink-undefined-reference
  mentions: _FortranAio
  cause: The statement calls flang's runtime library, which the device's link lacks.
  fix: Set a flag in the kernel, and print or stop on the host.
  blame: documented-limit
  why: flang's runtime library for GPUs is an optional build, which the toolchain lacks.
  references:
    - https://github.com/llvm/llvm-project/issues/166338
    - https://github.com/llvm/llvm-project/issues/111396
- {<<: *print, device: amdgcn, diagnostic: lld-undefined-symbol}
- {<<: *print, axes: {statement: stop}, mentions: _FortranAStopStatement}
- {<<: *print, device: amdgcn, diagnostic: lld-undefined-symbol, axes: {statement: stop}, mentions:
   _FortranAStopStatement}

- case: flang/whole-omp-lib
  family: llvm
  device: nvptx
  version: "21"
  axes: {opt: -O0}
  stage: link
  diagnostic: nvlink-undefined-reference
  mentions: _QM
  cause: At -O0, the device's code refers to modules' named constants, which only the host's libraries define.
  fix: Compile with -O2.
  blame: compiler-bug
  why: The kernel uses none of those constants.
  references: [https://github.com/llvm/llvm-project/issues/82047]

- case: flang/extended-real
  family: llvm
  device: nvptx
  version: "21"
  axes: {kind: "10"}
  stage: compile
  diagnostic: compile-error
  mentions: not an enabled type for this target
  cause: flang rejects types that the GPU lacks, even where only host code uses them.
  fix: Move that code to a file which is compiled without offload flags.
  blame: compiler-bug
  why: No device code uses the type.
  references: [https://github.com/llvm/llvm-project/issues/128015]

- case: flang/target-clauses
  family: llvm
  version: "21"
  axes: {clause: [firstprivate, defaultmap, device]}
  stage: compile
  diagnostic: compile-error
  mentions: not yet implemented
  cause: flang 21 does not implement this clause on 'target'.
  fix: Leave the clause out. Scalars are firstprivate by default, and omp_set_default_device chooses a device.
  blame: documented-limit
  why: flang says that the clause is not implemented yet.
  references:
    - https://github.com/llvm/llvm-project/issues/182356
    - https://github.com/llvm/llvm-project/issues/211433
    - https://github.com/llvm/llvm-project/pull/173509

- case: flang/statement-after-loop
  family: llvm
  version: "21"
  axes: {statement_in: teams}
  stage: compile
  diagnostic: llvm-crash
  cause: flang crashes on a 'teams' region that has a statement after its distributed loop.
  fix: Move the statement to a kernel of its own.
  blame: compiler-bug
  why: A valid program crashes the compiler.
  references: [https://github.com/llvm/llvm-project/issues/148697]

- case: flang/array-reduction
  family: llvm
  version: "21"
  axes: {over: array}
  stage: compile
  diagnostic: flang-invalid-module
  cause: flang 21 makes invalid GPU code for a reduction over an array.
  fix: Use a scalar for each element.
  blame: compiler-bug
  why: The program is valid, and the message is about the code that flang made.
  references: [https://github.com/llvm/llvm-project/pull/165714]

- case: flang/clang-options
  family: llvm
  version: "21"
  axes: {option: [xopenmp-target, offload-lto]}
  stage: compile
  diagnostic: compile-error
  mentions: unknown argument
  cause: flang's driver lacks some of clang's offload options.
  fix: Give Fortran only -fopenmp and --offload-arch.
  blame: documented-limit
  why: flang has a list of options of its own.
  references: [https://github.com/llvm/llvm-project/issues/84066]

- &maths
  case: flang/maths
  family: llvm
  device: nvptx
  version: "21"
  axes: {function: exp}
  stage: compile
  diagnostic: ptxas-error
  mentions: [Label expected for argument 0, Call target not recognized]
  blame: compiler-bug
  why: The intrinsic is valid in a kernel, and flang builds it for AMD's GPUs.
  references: [https://github.com/llvm/llvm-project/issues/147023]
- <<: *maths
  axes: {function: sin}
  diagnostic: llvm-cannot-select
  mentions: fsin
  references: [https://github.com/llvm/llvm-project/issues/147027]

- &write
  <<: *print
  case: io/fortran-write
  axes: {write: [string, terminal]}
  fix: Move the WRITE statement to the host.
- {<<: *write, device: amdgcn, diagnostic: lld-undefined-symbol}

- &system-calls
  <<: *print
  case: libraries/fortran-system-calls
  axes: {statement: [print, system-clock, random-number]}
  mentions: _FortranA
  fix: Keep the statement on the host, and map its result.
- {<<: *system-calls, device: amdgcn, diagnostic: lld-undefined-symbol}

- case: calls/procedure-argument
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {model: openmp, called: as-argument}
  stage: compile
  diagnostic: llvm-crash
  cause: flang crashes as it maps the dummy procedure into the target region.
  fix: Call the routine by its name, and choose among several with SELECT CASE.
  blame: compiler-bug
  why: A compiler may refuse the call, but must not crash.
  searched: flang OpenMP target region dummy procedure argument crash createMapInfoOp

- case: fortran/declare-link
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {clause: link}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: >-
    The routine reads a separate copy of the array in the device image, instead of following the pointer to
    the array that was mapped.
  fix: Declare the array with 'declare target to' instead of 'link'.
  blame: compiler-bug
  why: The program is valid, and works with 'to' in place of 'link'.
  searched: flang OpenMP declare target link variable in device function wrong value

- case: mapping/strided-update
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {section: fortran-row}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: >-
    flang ignores the section's stride. It copies the right number of elements, but takes them contiguously
    from the section's start.
  fix: Update a contiguous range that covers the row.
  blame: compiler-bug
  why: flang accepts the section without a warning, and copies other elements than it names.
  searched: flang OpenMP target update non-contiguous array section wrong result

# On a GPU the stray address may lie in another wave's stack, where it need not fault.
- case: flang/unoptimised-stack
  family: llvm
  device: amdgcn
  version: "21"
  axes: {opt: -O0, stack: default}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  or: [{outcome: wrong-result}, {outcome: works}]
  pinned:
    - {diagnostic: amdgpu-memory-fault, line: 'out of bounds: offset \d+ of the thread.s stack'}
  evidence: emulated
  cause: >-
    At -O0 the kernel allocates a variable on the stack at run time. LLVM uses the stack pointer as the
    variable's address, but the stack pointer counts the bytes of all 64 lanes, so the address is past the end
    of the stack.
  fix: Build with -O2, or set LIBOMPTARGET_STACK_SIZE=65536.
  blame: compiler-bug
  why: The program is valid, and its frames take about 1 KB of a stack of 16 KB.
  references: [https://github.com/llvm/llvm-project/pull/119822]

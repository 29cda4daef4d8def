# A compiler, assembler or linker crashed. GCC's and LLVM's own reports are in their files.

- id: gcc-tool-crash
  pattern: 'fatal error: (?!Killed|Terminated|File size|CPU time|Hangup|Interrupt).* signal terminated program | terminated with signal (?:4|6|7|8|11)\b'
  sample: "collect2: fatal error: ld terminated with signal 11 [Segmentation fault], core dumped"
  source: compiler
  means: crash
  cause: The program that the line names crashed, which is a bug in it.
  fix: Run the command with -v -save-temps to get its input, try another release of that program, and report it.

- id: ld-internal-error
  pattern: 'BFD .* internal error, aborting at |BFD .* assertion fail |ld(?:\.\w+)?: internal error[: ]|gold: internal error in '
  sample: "/usr/bin/ld: BFD (GNU Binutils) 2.40 internal error, aborting at ../../bfd/elf.c:8061 in rewrite_elf_program_header"
  source: linker
  means: crash
  cause: The linker met an internal error. It has a bug, or one of its inputs is damaged.
  fix: >-
    Do a clean rebuild. If the error remains, try newer binutils or choose another linker with -fuse-ld, and
    report it.

- id: cuda-tool-crash
  pattern: '(?:ptxas|nvlink|cicc)\b.* died due to signal (?!9\b|15\b)|(?:ptxas|nvlink) .*: Internal error|(?:ptxas|nvlink) .*: Internal compiler error'
  sample: "nvcc error   : 'ptxas' died due to signal 11 (Invalid memory reference)"
  source: compiler
  means: crash
  cause: One of CUDA's tools crashed on the device code, which is a bug in it.
  fix: Try another CUDA release or a lower optimisation level, and report it to NVIDIA with the PTX.

# From here on the samples follow public reports.
- id: nvhpc-internal-error
  pattern:
    - '-[SF]-\d+-Internal compiler error|-Fatal-.{1,300} TERMINATED by signal (?!9\b|15\b)'
    - '", line \d+: internal error: |Internal Compiler Error \(codegen\)'
  sample: "NVFORTRAN-F-0000-Internal compiler error. unexpected ILM 12 (a.f90: 41)"
  source: compiler
  means: crash
  cause: The compiler met an internal error on the named line or file, which is a bug in it.
  fix: Use another release, or keep that statement out of the region or rewrite it, and report it with a small example.

- id: cray-internal-error
  pattern: 'ftn: INTERNAL|\b(?:craycc|crayCC|crayc\+\+): INTERNAL'
  sample: "ftn-7991 ftn: INTERNAL SOLVE, File = a.f90, Line = 12"
  source: compiler
  means: crash
  heading: true
  cause: The Cray compiler met an internal error, which is a bug in it.
  fix: Use another CCE, or lower the optimisation of the named routine, and report it to HPE with a small example.

- id: intel-internal-error
  pattern: '\*\*Internal compiler error|error #10106: Fatal error in .{1,300} terminated by (?!kill)|: internal error: (?:\*\* |\d+_|backend signals)'
  sample: "a.f90: error #5633: **Internal compiler error: segmentation violation signal raised** Please report this error"
  source: compiler
  means: crash
  cause: Intel's compiler met an internal error, which is a bug in it.
  fix: Use another release, or lower the optimisation of that file, and report it to Intel with a small example.

- id: llvm-fatal-error
  pattern: 'fatal error: error in backend: |LLVM ERROR: (?!aborting)|fatal internal error: |UNREACHABLE executed|Broken (?:module|function) found|module is broken!|verification of lowering to FIR failed'
  sample: "fatal error: error in backend: Broken module found, compilation aborted!"
  source: compiler
  means: crash
  broad: true
  cause: >-
    An LLVM-based compiler could not process code that it had generated itself. That is a bug or a missing
    feature in the compiler.
  fix: Try another optimisation level or a newer release, simplify the kernel, and report it with the command.

- id: compiler-crash
  pattern: '(?:INTERNAL COMPILER ERROR|Internal [Cc]ompiler [Ee]rror)[:.]|Creating internal compiler error backtrace|^(?:line \d+: )?internal error: '
  sample: "1586-494 (U) INTERNAL COMPILER ERROR: Signal 11."
  source: compiler
  means: crash
  broad: true
  cause: The compiler met an internal error, which is a bug in it.
  fix: Try another release or a lower optimisation level, simplify the region that it names, and report it with a small example.

- id: llvm-misplaced-debug-location
  pattern: '!dbg attachment points at wrong subprogram for function'
  sample: "!dbg attachment points at wrong subprogram for function"
  source: compiler
  means: crash
  cause: >-
    The compiler generated a function, such as a reduction's helper, and gave it the debug location of another
    function. That is a compiler bug.
  fix: Compile that file without -g, or with -Xarch_host -g, or use a newer LLVM.
  references: [https://github.com/llvm/llvm-project/issues/215297]

# A compiler cannot make device code from what it was given. GCC makes it during the link, so many
# of its messages appear there. In patterns, .{1,3} stands for a plain or a UTF-8 quotation mark.

- id: gcc-host-only-option
  pattern: 'lto1: error: .{1,3}-f\S+ is not supported for this target'
  sample: "lto1: error: '-fcf-protection=full' is not supported for this target"
  source: compiler
  cause: An option for the host's processor was handed on to the device's compiler.
  fix: Turn the option off for the device, by passing its opposite in -foffload-options.
  variants:
    - pattern: -fcf-protection
      cause: >-
        x86's control-flow protection was handed on to the device's compiler. Some distributions'
        compilers and package flags turn it on by default.
      fix: Add -foffload-options=-fcf-protection=none, which leaves the host protected.
      references: [https://github.com/icl-utk-edu/slate/issues/171]

- id: clang-host-only-option
  pattern: "error: unsupported option '[^']+' for target '(?:nvptx|amdgcn)|error: option 'cf-protection=\\w+' cannot be specified on this target"
  sample: "clang-19: error: unsupported option '-fzero-call-used-regs=used-gpr' for target 'nvptx64-nvidia-cuda'"
  source: compiler
  cause: clang passes every option to the device compilation too, and the device does not support this one.
  fix: Put -Xarch_host before the option.

- id: gcc-no-alloca
  pattern: 'sorry, unimplemented: target cannot support alloca'
  sample: "main.F90:8:39: sorry, unimplemented: target cannot support alloca"
  source: compiler
  cause: >-
    OpenACC code for nvptx has an array on the stack whose size is known only at run time. In
    Fortran, -Ofast and -fstack-arrays put automatic arrays and temporaries there.
  fix: Give the array a constant size. In Fortran, add -fno-stack-arrays or use -O3.

- id: clang-no-variable-length-array
  pattern: 'error: variable length arrays are not supported for the current target'
  sample: "main.c:8:25: error: variable length arrays are not supported for the current target"
  source: compiler
  cause: Device code declares an array whose size is known only at run time.
  fix: Give the array a constant size, or allocate it outside the kernel and map it.

- id: gcc-no-aliases
  pattern: 'error: alias definitions not supported in this configuration'
  sample: "main.cc:15:1: error: alias definitions not supported in this configuration"
  source: compiler
  cause: >-
    Device code has a function alias, which GCC does not support in PTX by default. Every C++ constructor and
    destructor has an alias, unless all calls to it are inlined.
  fix: Define constructors and destructors inside their class, and compile with -O2.

- id: gcc-no-exceptions
  pattern: 'sorry, unimplemented: target cannot support nonlocal goto'
  sample: "main.cc:8:9: sorry, unimplemented: target cannot support nonlocal goto"
  source: compiler
  cause: Device code has to catch an exception, and the device cannot unwind its stack.
  fix: Keep try and catch out of kernels and of all that they call, and copy an error code back.

- id: gcc-no-label-values
  pattern: 'sorry, unimplemented: target cannot support label values'
  sample: "k.c:3:19: sorry, unimplemented: target cannot support label values"
  source: compiler
  cause: Device code takes the address of a label, for a computed goto, which PTX cannot express.
  fix: Use a switch statement.

- id: gcc-no-floating-type
  pattern: 'bit-precision (?:complex |decimal )?floating-point numbers unsupported \(mode '
  sample: "lto1: fatal error: nvptx-none - 80-bit-precision floating-point numbers unsupported (mode 'XF')"
  source: compiler
  cause: >-
    Device code uses a floating-point type that only the host has: long double or real(10) is mode
    XF, and __float128 or real(16) is TF. A library's header, such as <random>, may bring it in.
  fix: Use double in kernels and in all that they call, and look for constants that end in L.
  references: [https://github.com/ROCm/aomp/issues/1241]

- id: clang-no-floating-type
  pattern: "type support, but target '(?:nvptx|amdgcn)[^']*' does not support it"
  sample: "main.c:10:17: error: 'half' requires 128 bit size 'long double' type support, but target 'nvptx64-nvidia-cuda' does not support it"
  source: compiler
  cause: >-
    Device code uses a type that only the host has, such as long double. A library's header, such
    as <random>, may bring it in.
  fix: Use double in kernels and in all that they call, and look for constants that end in L.

- id: llvm-no-library-call
  pattern: 'LLVM ERROR: unsupported (?:libcall legalization|library call operation)'
  sample: "LLVM ERROR: unsupported libcall legalization"
  source: compiler
  means: crash
  cause: >-
    The AMD back end met arithmetic that needs a library routine, which it cannot call. Most often that is
    arithmetic on long double or __float128.
  fix: Use double in kernels and in all that they call. <random>'s real distributions use long double.
  references: [https://github.com/ROCm/aomp/issues/1241]

- id: clang-no-va-arg
  pattern: 'error: CUDA device code does not support va_arg'
  sample: "main.c:11:25: error: CUDA device code does not support va_arg"
  source: compiler
  cause: A device routine reads a variable number of arguments. The message says CUDA under OpenMP too.
  fix: Give the routine fixed parameters, or make it a variadic template.

- id: gcc-host-builtin
  pattern: 'fatal error: target specific builtin not available'
  sample: "lto1: fatal error: target specific builtin not available"
  source: compiler
  cause: &intrinsic-cause >-
    Device code uses an intrinsic of the host's processor. Macros such as __SSE2__ are defined for device code
    too, so a header's own #ifdef does not keep it out.
  fix: &intrinsic-fix Turn the library's explicit vectorisation off in files that hold kernels.

- id: clang-host-builtin
  pattern: "error: cannot compile this builtin function yet|requires target feature 'sse2?', but would be inlined into"
  sample: "main.c:12:28: error: always_inline function '_mm_set1_pd' requires target feature 'sse2', but would be inlined into function 'twice' that is compiled without support for 'sse2'"
  source: compiler
  cause: *intrinsic-cause
  fix: *intrinsic-fix

- id: host-assembly-on-device
  pattern: "error: impossible constraint in .{1,3}asm|error: invalid (?:in|out)put constraint '[^']+' in asm"
  sample: "main.c:14:5: error: impossible constraint in 'asm'"
  source: compiler
  cause: >-
    Inline assembly does not fit the processor that it is compiled for. In device code it is most
    often the host's, since __x86_64__ is defined there too.
  fix: Keep the assembly out of kernels and of all that they call.

- id: ptxas-syntax-error
  pattern: 'ptxas .*fatal\s*: Parsing error near '
  sample: "ptxas /tmp/cc2nepCr.o, line 79; fatal   : Parsing error near '#': syntax error"
  source: compiler
  cause: The device code holds text that is not PTX, such as inline assembly for the host.
  fix: Build with -save-temps, and read that line of the PTX.

- id: gcc-function-not-offloaded
  pattern: "error: function .+ has been referenced in offloaded code but hasn't been marked"
  sample: "k.c:3:31: error: function 'tw' has been referenced in offloaded code but hasn't been marked to be included in the offloaded code"
  source: compiler
  cause: Device code calls a function of the same file that is not compiled for the device.
  fix: Mark it with 'acc routine' or 'declare target'. Each model ignores the other's directive.
  variants:
    - pattern: '\.resolver\b'
      sample: "main.c:30:1: error: function 'twice.resolver' has been referenced in offloaded code but hasn't been marked to be included in the offloaded code"
      cause: &clones-cause >-
        A device routine has target_clones or several target versions, among which only the host's
        loader can choose.
      fix: &clones-fix >-
        Have kernels call a plain function with one version, and have the host's clones call that function
        too.

- id: clang-no-multiversioning
  pattern: 'error: function multiversioning is not supported on the current target'
  sample: "main.c:9:5: error: function multiversioning is not supported on the current target"
  source: compiler
  cause: *clones-cause
  fix: *clones-fix

- id: thread-local-on-device
  pattern: 'error: threadprivate variable .+ used in target region|error: threadprivate variables cannot be used in target constructs|error: thread-local storage is not supported for the current target'
  sample: "main.cc:16:15: error: threadprivate variable 'thread_factor' used in target region"
  source: compiler
  cause: Device code uses a thread_local or threadprivate variable, which belongs to a host thread.
  fix: Copy its value to a local variable before the kernel, and use that.

- id: gcc-type-not-mappable
  pattern: 'does not have a mappable type'
  sample: "main.cc:20:60: error: 'grid' does not have a mappable type in 'map' clause"
  source: compiler
  cause: >-
    The variable's type cannot be mapped, and the compiler's note says why. The type may be incomplete. Before
    GCC 13, a type also cannot be mapped if it has a static data member, even a constexpr one.
  fix: Use GCC 13 or later, turn static constants into constexpr functions, or map the members one by one.
  variants:
    - pattern: 'std::w?c(?:out|err|log|in)\b'
      sample: "main.cc:14:26: error: 'std::cout' referenced in target region does not have a mappable type"
      cause: A kernel uses a C++ stream, which exists only for the host.
      fix: Copy the values back and print them on the host.

- id: gcc-internal-error
  pattern: 'internal compiler error: (?!Killed|File size limit|CPU time limit)'
  sample: "main.c:11:9: internal compiler error: in build2, at tree.cc:5097"
  source: compiler
  means: crash
  cause: GCC crashed. If this happened during a link without -flto, it was the device's compiler that crashed.
  fix: See whether -foffload=disable builds, try a newer GCC, and report it with -freport-bug.
  variants:
    - pattern: 'lto1: internal compiler error: Segmentation fault'
      sample: "lto1: internal compiler error: Segmentation fault"
      cause: >-
        GCC's link-time compiler crashed. For device code, GCC 12 and 13 do so "during IPA pass: cp"
        on a virtual call whose class is not declared for the device.
      fix: >-
        For that crash, put the classes inside 'declare target', add -fno-devirtualize, or use GCC
        14. Report any other with -freport-bug.
    - pattern: 'in build2, at tree\.c'
      cause: GCC crashed. In device code, this crash is known to come from a routine that uses va_arg.
      fix: >-
        Give device routines a fixed list of parameters. If they already have one, report the crash with
        -freport-bug.
    - pattern: 'in tree_to_poly_uint64, at '
      cause: GCC crashed. In device code, this crash is known to come from a variable of type _Float16.
      fix: Use float instead of _Float16 in kernels. If they have no _Float16, report the crash with -freport-bug.
    - pattern: 'in execute, at tree-nrv\.c'
      cause: >-
        GCC crashed. In device code, this crash is known to come from a routine that returns a small struct by
        value and is not inlined.
      fix: Return the struct through a pointer, or use GCC 15 or later.

- id: gcc-no-input-files
  pattern: 'fatal error: no input files'
  sample: "gcc-14: fatal error: no input files"
  source: compiler
  cause: >-
    GCC was given nothing to compile. If lto-wrapper fails next, the cause is -fno-use-linker-plugin: without
    that plugin, the link cannot find the device code in the objects.
  fix: Link without -fno-use-linker-plugin. Otherwise check that the command names its files.

- id: ld-needs-lto-plugin
  pattern: ': plugin needed to handle lto object'
  sample: "/usr/bin/ld: m.o: plugin needed to handle lto object"
  source: linker
  cause: The object was compiled by GCC with -flto and holds only bytecode, which this tool cannot read.
  fix: Link with GCC's driver and without -fno-lto, and make archives with gcc-ar.

- id: clang-invalid-offload-entry
  pattern: 'ffloading entry for declare target variable \S+ is incorrect: the address is invalid'
  sample: "error: offloading entry for declare target variable limits is incorrect: the address is invalid"
  source: compiler
  cause: >-
    clang lost track of a device global. It does so when the variable's type has member
    initialisers and padding at its end.
  fix: Reorder or widen the members so that the type ends without padding.

- id: clang-binding-in-region
  pattern: 'error: capturing a structured binding is not yet supported in OpenMP|error: reference to local binding .+ declared in enclosing function'
  sample: "main.cc:18:18: error: capturing a structured binding is not yet supported in OpenMP"
  source: compiler
  cause: An OpenMP region, or in older clang a lambda, uses a structured binding from outside it.
  fix: Copy the binding to an ordinary variable before the region.

- id: clang-map-of-temporary
  pattern: "error: expected addressable lvalue in 'map' clause"
  sample: "main.cc:20:30: error: expected addressable lvalue in 'map' clause"
  source: compiler
  cause: >-
    A mapped item has no address. If the line has no map clause, clang itself tried to map a member
    of a temporary that the kernel makes.
  fix: Give the temporary a name, and use the member of that.

- id: omptarget-no-matching-kernel
  pattern: 'does not have a matching target pointer'
  sample: "Libomptarget error: Host ptr 0x000055c855e89005 does not have a matching target pointer."
  source: runtime
  cause: >-
    The host started a kernel that is in no registered device image. clang 14 causes this when two regions
    have the same file, function and line, as when a file is included twice: it gives both the same name, and
    drops the second.
  fix: Put such regions in different functions, or use a newer clang. Link with the offload flags.

- id: ptxas-optimised-debugging
  pattern: 'ptxas fatal\s*: Optimized debugging not supported'
  sample: "ptxas fatal   : Optimized debugging not supported"
  source: compiler
  cause: >-
    The PTX was compiled for debugging, but the compiler then asked ptxas to optimise it. clang 19 does this
    when it has -g without -O. flang 21 does it when it has -g or -gline-tables-only together with -O1 or higher.
  fix: >-
    With clang, add -O1 or higher, or write -Xarch_host -g in place of -g. With flang, use either -g or -O, and
    not both.

- id: ptxas-undeclared-call
  pattern: "ptxas .*error\\s*: Call to '[^']+' requires call prototype"
  sample: "ptxas /tmp/k.nvptx64-nvidia-cuda.sm_90-4a3ee6.s, line 208; error   : Call to '__cyg_profile_func_enter' requires call prototype"
  source: compiler
  means: symptom
  cause: >-
    An option inserted a call into device code late in the compilation, so the PTX has no declaration of the
    called function.
  fix: Put -Xarch_host before the option that inserts the call, such as -finstrument-functions-after-inlining.

- id: ptxas-illegal-operand
  pattern: 'ptxas .*error\s*: Illegal operand type to instruction '
  sample: "ptxas /tmp/ccV0k86q.o, line 116; error   : Illegal operand type to instruction 'ld'"
  source: compiler
  means: symptom
  cause: The compiler wrote PTX that is not valid, most often with a name that it never declared.
  fix: Look for an "Unknown symbol" with the same line number.

- id: sanitizer-in-device-image
  pattern: 'libclang_rt\.\S+: \.preinit_array section is not allowed in DSO'
  sample: "/usr/bin/ld: /opt/llvm/lib/linux/libclang_rt.asan-x86_64.a(asan_preinit.cpp.o): .preinit_array section is not allowed in DSO"
  source: linker
  cause: >-
    A sanitizer's static runtime was linked into a shared object. clang does that to the image for
    its host plugin, even with -Xarch_host.
  fix: Build the sanitized program with -fopenmp alone, so that its kernels run on the host.

- id: llvm-bitcode-too-new
  pattern: 'error: .*Invalid summary version \d+\. Version should be in the range'
  sample: "/usr/lib/llvm-19/bin/clang-linker-wrapper: error: Invalid summary version 12. Version should be in the range [1-10]."
  source: linker
  cause: An object holds LTO bitcode from a newer LLVM than the one that links it.
  fix: Link with the clang that compiled the objects, or compile them again.

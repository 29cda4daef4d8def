# A symbol is missing. Each linker and loader has one diagnostic, and the symbol's name picks the
# advice. A variant that several share allows for the way that each of them quotes a name.
# The names of runtimes and vendors' libraries are in owners.yaml.

# GCC's linker for nvptx. It names only the first symbol that it misses.
- id: nvptx-unresolved-symbol
  pattern: '^unresolved symbol \S+|unresolved symbol [\w$.]+$'
  sample: unresolved symbol half
  source: linker
  cause: Device code uses a symbol that has no device version in this link.
  fix: >-
    Compile its definition with the offload flags and 'declare target' or 'acc routine', and link
    it as an object or from a static library.
  variants:
    - pattern: &libm >-
        (?x) (?:symbol:?\ |[`'])
        (?: c?a?(?:sin|cos|tan)h? | atan2 | sincos | c?exp | exp(?:2|10|m1) | c?log | c?log10
        | log(?:2|1p|b) | ilogb | c?pow | c?sqrt | cbrt | hypot | erfc? | [lt]?gamma | [jy][01n]
        | ceil | floor | trunc | l{0,2}(?:round|rint) | nearbyint | fmod | remainder | remquo
        | f(?:abs|dim|ma|max|min) | copysign | next(?:after|toward|up|down) | frexp | ldexp | modf
        | scalb(?:l?n)? | c(?:abs|arg|imag|onj|proj|real) | nan | finite | drem | pow10 | llogb
        | roundeven | significand | signgam | f(?:max|min)(?:mag|imum\w*)
        | fe[a-z]+(?:except|exceptflag|env|round|mode) )
        [fl]? (?:_r)? (?:['@,]|\s*$)
      sample: unresolved symbol erf
      cause: >-
        Device code calls the maths library. Device code is linked separately from host code, and only GCC 14
        and later add libm to that link automatically.
      fix: Link with -foffload-options=-lm, as well as with -lm.
    - pattern: '_gfortran_(?:st_|transfer_)'
      sample: unresolved symbol _gfortran_st_write_done
      cause: >-
        Device code has a PRINT, WRITE or other I/O statement, and this GCC's libgfortran for nvptx
        has no I/O. Adding -lgfortran does not help.
      fix: Copy the values back and print them on the host.
      references: [https://gcc.gnu.org/onlinedocs/gcc-13.5.0/libgomp/nvptx.html]
    - &clock
      pattern: '(?:symbol:? |'')(?:gettimeofday|clock_gettime|time|_gfortran_system_clock_\d+)(?:''|\s*$)'
      cause: >-
        Device code reads the system's clock, which the device's libraries cannot do. Fortran's RANDOM_NUMBER
        reads the clock for its seed.
      fix: Read the clock and generate random numbers on the host, or give the kernel a generator of its own.
    - &libgfortran
      pattern: '\b_gfortran_'
      cause: >-
        Device code calls the Fortran runtime, as STOP, -fcheck and many intrinsics do. Only GCC 14 and later
        add libgfortran to the device link automatically.
      fix: Link with -foffload-options=-lgfortran -foffload-options=-lm.
    - pattern: &atomic '\b__atomic_'
      sample: unresolved symbol __atomic_compare_exchange_16
      cause: >-
        A reduction of several variables, or a reduction or atomic operation on a wide type such as double complex, calls libatomic.
        The host's -latomic does not reach the device link.
      fix: Link with -foffload-options=nvptx-none=-latomic.
    - &hooks
      pattern: '\b__cyg_profile_func_'
      cause: -finstrument-functions put calls to its hooks into device code, where nothing defines them.
      fix: >-
        With GCC, name each device routine in -finstrument-functions-exclude-function-list. With
        clang, put -Xarch_host before the flag.
    - &counters
      pattern: '\b__(?:gcov|llvm_profile|llvm_gcda|llvm_gcov)'
      cause: Device code was built for coverage or profiling, whose runtime exists only for the host.
      fix: >-
        With GCC, give functions that hold kernels the attribute no_profile_instrument_function.
        With clang, put -Xarch_host before the flag.
    - &canary
      pattern: '\b__stack_chk_'
      cause: The stack protector put a canary into device code, and the device cannot check it.
      fix: >-
        Compile files that hold device code with -fno-stack-protector, or give the functions the
        attribute no_stack_protector. Turning it off in -foffload-options comes too late.
    - pattern: '\b__strub_'
      sample: unresolved symbol __strub_update
      cause: -fstrub makes a device routine wipe its stack, and libgcc for nvptx has no routines for that.
      fix: Give device routines the attribute strub("callable"), or compile their files without -fstrub.
    - &fortify
      pattern: '\b__\w+_chk\b'
      cause: >-
        Under _FORTIFY_SOURCE, glibc's headers turn calls into checked ones that the device's C
        library lacks. Some distributions define it whenever the compiler optimises.
      fix: Compile files that hold device code with -U_FORTIFY_SOURCE.
    - &sanitizer
      pattern: &sanitizer-hook '\b__(?:(?:a|hwa|l|m|t|ub)san|sanitizer)_'
      cause: A sanitizer put its checks into device code, and its runtime exists only for the host.
      fix: >-
        Compile files that hold device code without -fsanitize. For GCC's -fsanitize=undefined,
        -foffload-options=-fsanitize-undefined-trap-on-error keeps the checks and needs no runtime.
    - &mcount
      pattern: '\b(?:_{0,2}mcount|__fentry__)\b'
      cause: -pg put a call to the profiler into device code, where nothing defines it.
      fix: Compile files that hold device code without -pg.
    - &glibc-internal
      pattern: '\b__(?:assert_fail|ctype_\w+_loc|errno_location|isoc\d\d_\w+|\w+_finite)\b|\b_setjmp\b'
      cause: >-
        Device code is compiled with the host's headers. In them, assert, errno, <ctype.h> and the like are
        macros that use glibc's internal symbols, which the device's C library lacks.
      fix: >-
        Use -DNDEBUG for assert, and write (isalpha)(c) to get the function instead of the macro.
        Keep the rest out of device code.
    - pattern: '\b_f\w+_r\s*$'
      sample: unresolved symbol _fputwc_r
      cause: >-
        Device code calls fprintf or a similar function, which this GCC's C library for nvptx implements only
        in part.
      fix: Use printf in kernels.
    - &cxx-assertions
      pattern: '__glibcxx_assert_fail'
      cause: >-
        _GLIBCXX_ASSERTIONS put a check into a container's code, and the function that reports its
        failure exists only for the host. Distributions' package flags often define it.
      fix: Compile files that hold device code with -U_GLIBCXX_ASSERTIONS.
    - &cxx-exceptions
      pattern: '\b(?:__cxa_(?:\w+_exception|(?:re)?throw|\w+_catch)|__gxx_personality|_Unwind_|_ZSt\d+__throw_|std::__throw_)'
      cause: Device code can throw or catch, as at() and many other library calls do. GPUs have no exceptions.
      fix: Keep throw, try and checked library calls out of kernels, and copy an error code back.
    - &cxx-guard
      pattern: '\b__cxa_guard_'
      cause: >-
        A device routine has a static local variable. Its initialisation calls a guard function of the C++
        runtime, which the device lacks.
      fix: Give the variable a constant initialiser, or compile with -fno-threadsafe-statics.
    - &cxx-new
      pattern: '\b(?:_Z(?:n[wa]m|d[la]Pv)|operator (?:new|delete))'
      cause: >-
        Device code uses new or delete, perhaps through a container or a virtual destructor, and the
        device has no C++ library to define them.
      fix: Allocate outside the kernel, or define the operators for the device with malloc and free.
    - &cxx-vtable
      pattern: '\b(?:_ZT[VIS]|vtable for |typeinfo (?:name )?for |__cxa_pure_virtual|__dynamic_cast)'
      cause: Device code uses a class with virtual functions, whose tables or runtime only the host has.
      fix: >-
        Keep dynamic_cast and typeid out of kernels, and define the class with all its virtual
        functions inside 'declare target'.
    - &cxx-library
      pattern: '\b(?:_ZN?K?S[tsaiod]|std::|__cxa_)'
      cause: Device code calls a compiled part of the C++ library, which exists only for the host.
      fix: Pass the kernel plain pointers and sizes, and use streams and strings only on the host.
    - pattern: '\b_ZN\w+[CD][12]E'
      sample: unresolved symbol _ZN4CellC1Ei
      cause: >-
        A constructor or destructor has no device version in this link. Or it is an alias, and the link cannot
        resolve aliases even with -malias.
      fix: Define it inside its class, and compile with -O2.

- id: ptxas-unknown-symbol
  pattern: "ptxas .*error\\s*: Unknown symbol '"
  sample: "ptxas /tmp/ccdbjFbZ.o, line 32; error   : Unknown symbol '%frame'"
  source: compiler
  cause: The compiler wrote PTX that uses a name which it never declared.
  fix: Find the flag that adds code to the kernel, and keep it away from device code.
  variants:
    - &link-clause
      pattern: 'linkptr'
      cause: gfortran does not define the pointer through which a 'declare target link' variable is reached.
      fix: Declare the variable with 'declare target to' instead.
    - pattern: "'%frame'"
      cause: >-
        Device code asks for its caller's address, as the hooks of -finstrument-functions do. That address is
        read from a stack frame, which the optimiser has removed.
      fix: Name each device routine in -finstrument-functions-exclude-function-list.
    - pattern: '\$linkptr'
      cause: GCC did not declare the pointer through which the device reaches a variable in a 'link' clause.
      fix: Use 'acc declare create' or 'declare target to' for the variable instead of 'link'.
    - *hooks
    - *canary

# GCC runs lld for amdgcn under the name "ld". As "ld.lld" it serves clang's amdgcn link, or the host.
- id: lld-undefined-symbol
  pattern: '\bl?ld(\.lld)?: error: undefined (?:hidden |protected )?symbol: '
  sample: "ld.lld: error: undefined symbol: table_size"
  source: linker
  name_after: 'symbol: '
  cause: >-
    lld finds no definition of the symbol. lld also links AMD device code, so the symbol may exist for the
    host and be missing only for the device.
  fix: >-
    If a kernel uses it, compile its definition with the offload flags and 'declare target' or
    'acc routine', and link it as an object or from a static library. Otherwise add the library
    that defines it.
  variants:
    - pattern: 'hidden symbol: __(?:start|stop)_(?:omp|llvm)_offload'
      sample: "ld.lld: error: undefined hidden symbol: __start_llvm_offload_entries"
      cause: >-
        lld's --gc-sections dropped the table of offload entries, because code refers only to the symbols for
        its start and end.
      fix: Link with -Wl,-z,nostart-stop-gc, or without --gc-sections.
      otherwise: No object in the link has a kernel, or the objects are from another release of LLVM. Build them all with the compiler that links.
    - *link-clause
    - &flang-omp-lib
      pattern: '\b_QM(?:omp_lib|__fortran_|iso_)'
      cause: flang left references to an intrinsic module's constants or types in device code, where nothing defines them. That is a compiler bug.
      fix: Use a newer flang, or import only what is needed, with 'use omp_lib, only'. Optimising with -O2 may remove them too.
    - &flang-module
      pattern: '\b_Q[MP]\w'
      cause: A Fortran procedure or module variable has no definition in this link. For device code, it lacks 'declare target'.
      fix: Put 'declare target' in the procedure, or beside the variable in its module, compile that file with the offload flags, and link it.
    - &no-device-runtime
      pattern: '__kmpc_target_init'
      cause: The device link had no OpenMP device runtime, as with -nogpulib.
      fix: Link without -nogpulib.
    - &complex-function
      pattern: '(?:lld: error: undefined symbol: |'')c(?:a?(?:sin|cos|tan)h?|exp|log|pow|sqrt|abs|arg|real|imag|onj|proj)[fl]?(?:''|\s*$)'
      cause: Nothing defines this function of <complex.h>. clang's headers give GPUs no version of it.
      fix: In a kernel, work on the real and imaginary parts, or use std::complex. For the host, add -lm.
    - pattern: *libm
      sample: "ld: error: undefined symbol: erf"
      cause: >-
        The maths library is missing from this link. Device code is linked separately from host code, and GCC
        adds libm to that link automatically only from release 14 on.
      fix: >-
        Link with -lm, and with GCC also -foffload-options=-lm. With clang, include <math.h>, which
        brings the device's versions.
    - *clock
    - pattern: 'lld: error: .* _gfortran_'
      sample: "ld.lld: error: undefined symbol: _gfortran_stop_numeric"
      cause: &host-fortran-cause The host's link lacks the Fortran runtime.
      fix: &host-fortran-fix Link with gfortran, or put -lgfortran after the objects.
    - *libgfortran
    - pattern: 'symbol: vprintf\s*$'
      sample: "ld.lld: error: undefined symbol: vprintf"
      cause: >-
        On AMD GPUs, this LLVM's printf needs LLVM's C library for GPUs, which is not in the link.
        A link with -O0 keeps the device runtime's printf even if nothing prints.
      fix: Keep printf out of kernels, and -O0 off the link line. Or use an LLVM built with that library.
    - pattern: 'symbol: (?:stdout|rpc_fprintf)\s*$'
      sample: "ld.lld: error: undefined symbol: stdout"
      cause: >-
        On AMD GPUs, this LLVM's printf needs LLVM's C library for GPUs, which is not in the link. assert uses
        printf too, and -foffload-lto=thin keeps printf in the link even if nothing calls it.
      fix: Keep printf out of kernels, and use -DNDEBUG and full LTO. Or use an LLVM built with that library.
    - &libc
      pattern: '(?:symbol: |'')(?:str(?:n?len|n?cmp|n?cpy|n?cat|r?chr|str|to[dfl])|mem(?:cmp|chr|cpy|move|set)|s?n?printf|f(?:printf|puts|open|write|flush)|puts|ato[ifl]|s?rand|qsort|l{0,2}abs|exit|abort)(?:''|\s*$)'
      cause: Device code calls the C library. clang links none for GPUs, unless it was built with LLVM's own.
      fix: Keep the call out of kernels, or write the function yourself inside 'declare target'.
    - pattern: '\bld: error: undefined symbol: _exit\s*$'
      sample: "ld: error: undefined symbol: _exit"
      cause: >-
        Device code calls a part of the C library that ends the process, which GCC 12 lacks for amdgcn. For
        example, the stack protector's failure routine calls it.
      fix: See "referenced by" on the next line. For stack_protector.c, compile with -fno-stack-protector.
    - &flang-runtime
      pattern: '\b_FortranA|Fortran7runtime|Fortran::runtime'
      cause: Device code calls flang's runtime, as PRINT and array assignments do, and no device build of it is linked.
      fix: In target regions, write array assignments as loops and do no I/O. Or link a flang runtime that was built for the device.
    - pattern: '\b__(?:oclc|ocml|ockl)_'
      sample: "ld.lld: error: undefined symbol: __oclc_ABI_version"
      cause: The ROCm device libraries are missing from the device link.
      fix: Drop -nogpulib, and name their folder with --rocm-device-lib-path.
    - pattern: '\b__kmpc_'
      context: device-link
      cause: The OpenMP runtime for the GPU is not in the device link, or lacks this call.
      fix: Link with the same offload flags and no -nogpulib. If only this call is missing, keep its construct out of kernels.
    - pattern: 'lld: error: .* __(?:gcov|llvm_profile|llvm_gc|(?:a|hwa|l|m|t|ub)san_|sanitizer_)'
      cause: The code was built with a sanitizer, or for coverage or profiling, and that runtime is not in the link.
      fix: Give the link the same flag. If a kernel refers to the symbol, put -Xarch_host before the flag.
    - *cxx-assertions
    - *cxx-exceptions
    - *cxx-guard
    - pattern: 'lld: error: .* (?:std::|operator (?:new|delete)|vtable for __cxxabiv1|__cxa_|__dynamic_cast)'
      sample: "ld.lld: error: undefined symbol: std::ostream::operator<<(int)"
      cause: The C++ library is not in this link. It exists only for the host.
      fix: If a kernel refers to the symbol, keep that code out of it. Otherwise link with the C++ driver.
    - *hooks
    - *counters
    - *canary
    - *fortify
    - *sanitizer
    - *mcount
    - *glibc-internal
    - *cxx-new
    - *cxx-vtable
    - *cxx-library

- id: nvlink-undefined-reference
  pattern: "nvlink error\\s*: Undefined reference to '"
  sample: "nvlink error   : Undefined reference to 'table_size' in '/tmp/app-931b7f-768c98.cubin'"
  source: linker
  cause: Device code uses a symbol that has no device version in this link.
  fix: >-
    Compile its definition with the offload flags and 'declare target', and link it as an object
    or from a static library.
  variants:
    - *flang-omp-lib
    - *flang-module
    - pattern: "'(?:abort|_Z|__cxa|mem|str)"
      context: flang-io-in-device-link
      cause: Device code reaches flang's runtime, as PRINT and WRITE do, and that needs C and C++ libraries which the device lacks.
      fix: Keep I/O out of target regions, or link flang's runtime and LLVM's C library as built for the device.
    - *no-device-runtime
    - pattern: "'(?:__kmpc_|omp_)(?!target_)"
      cause: The OpenMP runtime for the GPU is not in the device link, was not built for this architecture, or lacks this call.
      fix: >-
        Install the compiler's device runtime for this GPU, and link with the same offload flags and no
        -nogpulib. If only this call is missing, keep its construct out of kernels or use a newer compiler.
      otherwise: The compiler's own link drops a part of that runtime, which is a bug in it. Try another release or optimisation level.
    - *complex-function
    - pattern: *libm
      cause: Device code calls a maths function for which it was given no device version.
      fix: Include <math.h> or <cmath>, which bring the device's versions, and use float or double.
    - *clock
    - *libc
    - *flang-runtime
    - *hooks
    - *counters
    - *canary
    - *fortify
    - *sanitizer
    - *mcount
    - *glibc-internal
    - *cxx-assertions
    - *cxx-exceptions
    - *cxx-guard
    - *cxx-new
    - *cxx-vtable
    - *cxx-library
    - pattern: "'(?:pgf90|pghpf|__pgi)"
      cause: Device code calls a part of NVHPC's runtime that has no device version, as I/O, strings and array temporaries do.
      fix: Move that statement out of the region, or write it as a plain loop.
    - context: [nvhpc, openmp]
      fix: Put 'declare target' on its definition, compile that file with -mp=gpu, and link it as an object or from a static library.
    - context: nvhpc
      cause: Device code uses a global variable or a routine whose definition has no device copy.
      fix: >-
        Put 'acc declare create' beside a variable's definition, or 'acc routine' on a routine's ('declare
        target' in OpenMP). Compile that file with the same offload flags, and link it statically.
    - context: [llvm, clang-before-15]
      cause: Device code uses a symbol that has no device version in this link. Before release 15, clang takes little or no device code from static libraries.
      fix: Compile its definition with the offload flags and 'declare target', and link it as an object. Or use clang 15 or later.

# ld.bfd and gold link only for the host, so here the cure is a host library or a driver's flag.
- id: ld-undefined-reference
  pattern: 'undefined reference to (?!symbol )\S'
  sample: "main.c:(.text+0x13): undefined reference to `table_size'"
  source: linker
  name_after: 'reference to [`''"]?'
  cause: >-
    The linker finds no definition of the symbol, for the host or for a host-plugin image. A kernel
    also has a host copy, which cannot call a routine that is declared 'nohost'.
  fix: Add the library that defines it. If a kernel uses it, compile that with the offload flags.
  variants:
    - pattern: 'to [`'']?acc_'
      context: openacc-flag
      cause: The command has the OpenACC flag, so this compiler's runtime lacks the routine. It is from a later OpenACC, or is a vendor's own.
      fix: Use a newer compiler, or do the same with a directive. Check that the link has the flag too.
    - pattern: 'ltrans\.o:\(\.gnu\.offload_'
      sample: "/usr/bin/ld: /tmp/ccIAXn1y.ltrans0.ltrans.o:(.gnu.offload_vars+0x0): undefined reference to `unused_setting'"
      cause: >-
        -flto split the host's code into partitions, and put the offload table in a different partition from
        this kernel or device variable.
      fix: Link with -flto-partition=one.
    - pattern: *libm
      sample: "t.c:(.text+0x1f): undefined reference to `erf'"
      cause: The host's link lacks the maths library. Kernels have a host version too, which needs it.
      fix: Put -lm after the objects. -foffload-options=-lm serves only the device.
    - pattern: '\b_gfortran_'
      sample: "t.f90:(.text+0xf): undefined reference to `_gfortran_stop_numeric'"
      cause: *host-fortran-cause
      fix: *host-fortran-fix
    - pattern: *atomic
      sample: "t.c:(.text+0x3f): undefined reference to `__atomic_fetch_add_16'"
      cause: A reduction or atomic operation on a wide type calls libatomic, which the host's link lacks.
      fix: Put -latomic after the objects.
    - pattern: '\.omp_offloading\.(?:img_|entries_)'
      context: fortran
      cause: Classic flang refers to offload symbols that no current LLVM linker step defines. Its offload support is not usable.
      fix: Use LLVM's flang or a vendor's compiler for offload.
    - pattern: '@+(?:GLIBCXX|CXXABI|GLIBC|GFORTRAN|GOMP|OMP|OACC)_[\d.]+'
      cause: A library in the link was built against a newer system or compiler runtime than the one that the link finds.
      fix: Link with the compiler that built it, or put that compiler's library folder first with -L.
    - context: intel-jit
      cause: Intel's GPU compiler met a function or variable that has no device version in the program.
      fix: Mark its definition 'declare target', and compile and link that file with the offload flags.
    - pattern: '\b__(?:gcov|llvm_profile|llvm_gcda|llvm_gcov)'
      sample: "t.c:(.text+0x2c): undefined reference to `__gcov_init'"
      cause: The objects were built for coverage or profiling, but the link lacks that flag.
      fix: Link with the same --coverage or -fprofile-generate.
    - pattern: *sanitizer-hook
      sample: "t.c:(.text+0x2f): undefined reference to `__ubsan_handle_mul_overflow'"
      cause: The objects were built with a sanitizer, whose runtime is not in this link.
      fix: Link with the same compiler and the same -fsanitize.
    - pattern: '[`''](?:std::|operator (?:new|delete)|__cxa_|__gxx_personality|vtable for __cxxabiv1)'
      sample: "t.cc:(.text+0xa): undefined reference to `operator new(unsigned long)'"
      cause: >-
        The host's link lacks the C++ library, or uses a different one from the library that the objects were
        built for.
      fix: Link with the C++ driver of the compiler that built them.

- id: omptarget-image-undefined-symbol
  pattern: 'Failure to load binary image .*: undefined symbol: '
  sample: '"PluginInterface" error: Failure to load binary image 0x563a9a62fd60 on device 0: Failed to load target image: /tmp/tmpfile_R81BLU: undefined symbol: table_size'
  source: runtime
  stage: load
  cause: The device image was linked with a symbol missing, and the device refuses it.
  fix: Compile the symbol's definition with the offload flags, and keep -z defs in the device link.
  variants:
    - *counters
    - *sanitizer

# LD_DEBUG prints each miss of dlsym with "(fatal)" after it, in healthy runs too.
- id: loader-undefined-symbol
  pattern: 'symbol lookup error: .*undefined symbol: (?!ompt_start_tool|__kmpc_|\S+ \(fatal\))'
  sample: "./app: symbol lookup error: /tmp/tmpfile_R81BLU: undefined symbol: halve"
  source: loader
  stage: load
  name_after: 'undefined symbol: '
  cause: No library that was loaded defines the symbol.
  fix: Use ldd to check that the program loads the same libraries that it was linked with.
  variants:
    - pattern: '/tmpfile_\w+: undefined symbol'
      cause: The device image for LLVM's host plugin was linked with the symbol missing.
      fix: Compile its definition with the offload flags, and keep -z defs in the device link.
    - pattern: 'symbol: (?:GOMP|GOACC|acc|omp|__tgt)_'
      sample: "./u: symbol lookup error: ./libu.so: undefined symbol: omp_get_num_devices"
      cause: The offload runtime that was loaded lacks the routine, or the file was linked with none.
      fix: >-
        Link that file with the offload flags, and use ldd to check that the compiler's own libgomp or
        libomptarget is found.
    - pattern: *sanitizer-hook
      sample: "./u: symbol lookup error: ./libu.so: undefined symbol: __asan_init"
      cause: A library was built with a sanitizer, but the program that loads it was not.
      fix: Link the program with the same -fsanitize, or preload the sanitizer's runtime.

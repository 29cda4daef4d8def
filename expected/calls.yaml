# Function pointers, virtual calls, lambdas, constructors and plug-ins.
# No entry was seen on a GPU. Some GPUs can read the host's memory, so a kernel that follows a
# host's address need not fault.

- case: calls/function-pointer
  device: [nvptx, amdgcn]
  axes: {address: from-host}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {device: nvptx, family: llvm, diagnostic: kernel-fault, mentions: invalid program counter}
    - {device: nvptx, diagnostic: gomp-invalid-program-counter}
    # GCC 12 passes null for a pointer that nothing maps.
    - {device: amdgcn, family: gcc, version: "12", diagnostic: amdgpu-memory-fault, line: call of a null address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault, line: call of a host address}
  evidence: emulated
  cause: &function-pointer-cause >-
    The pointer does not hold the address of the function's version on the device.
  fix: &function-pointer-fix >-
    Declare the function 'indirect', with GCC 14 or clang 19, or take its address on the device.
  blame: user-mistake
  why: &function-pointer-why >-
    A kernel may call a host's function pointer only if the function is declared 'indirect'.
  references: &function-pointer-references
    - https://github.com/llvm/llvm-project/issues/119317
    - https://inbox.sourceware.org/gcc-patches/d8cddbaa-9a23-41dc-860b-f162f26e94ce@codesourcery.com/1-a.txt

- case: calls/function-pointer
  family: llvm
  device: host
  version: "14"
  axes: {address: from-host}
  stage: run
  signal: SIGSEGV
  cause: *function-pointer-cause
  fix: *function-pointer-fix
  blame: user-mistake
  why: *function-pointer-why
  references: *function-pointer-references

- case: calls/function-pointer
  family: llvm
  device: host
  version: ">=19 <23"
  axes: {address: from-host}
  stage: run
  outcome: wrong-result
  cause: *function-pointer-cause
  fix: *function-pointer-fix
  blame: user-mistake
  why: *function-pointer-why
  references: *function-pointer-references

- case: calls/function-pointer
  family: gcc
  version: ">=12 <14"
  axes: {address: indirect}
  stage: compile
  diagnostic: compile-error
  mentions: "'indirect'"
  cause: &function-pointer-cause-2 This compiler has no 'indirect' clause.
  fix: &function-pointer-fix-2 Use GCC 14 or clang 19, or take the function's address on the device.
  blame: documented-limit
  why: &function-pointer-why-2 The clause is from OpenMP 5.1, which these releases do not claim.
  references: &function-pointer-references-2
    - https://inbox.sourceware.org/gcc-patches/d8cddbaa-9a23-41dc-860b-f162f26e94ce@codesourcery.com/1-a.txt
    - https://reviews.llvm.org/D157738

- case: calls/function-pointer
  family: llvm
  version: "14"
  axes: {address: indirect}
  stage: compile
  diagnostic: compile-error
  mentions: "'indirect'"
  cause: *function-pointer-cause-2
  fix: *function-pointer-fix-2
  blame: documented-limit
  why: *function-pointer-why-2
  references: *function-pointer-references-2

- case: calls/callback-in-struct
  family: gcc
  version: ">=12 <14"
  axes: {called: through-struct}
  stage: compile
  diagnostic: compile-error
  mentions: "'indirect'"
  cause: &callback-in-struct-cause This compiler has no 'indirect' clause.
  fix: &callback-in-struct-fix Use GCC 14 or later, or take the function's address on the device.
  blame: documented-limit
  why: &callback-in-struct-why The clause is from OpenMP 5.1, which these releases do not claim.
  references: &callback-in-struct-references
    - https://inbox.sourceware.org/gcc-patches/d8cddbaa-9a23-41dc-860b-f162f26e94ce@codesourcery.com/1-a.txt
    - https://reviews.llvm.org/D157738

- case: calls/callback-in-struct
  family: llvm
  version: "14"
  axes: {called: through-struct}
  stage: compile
  diagnostic: compile-error
  mentions: "'indirect'"
  cause: *callback-in-struct-cause
  fix: *callback-in-struct-fix
  blame: documented-limit
  why: *callback-in-struct-why
  references: *callback-in-struct-references

- case: calls/callback-in-struct
  family: llvm
  device: host
  version: ">=19 <23"
  axes: {called: through-struct}
  stage: run
  outcome: wrong-result
  cause: &untranslated >-
    clang translates a function pointer to its device address only when the pointer is an argument of the
    kernel.
  fix: &copy-the-pointer Copy the pointer to a local variable before the kernel, and call that.
  blame: compiler-bug
  why: &every-pointer >-
    'indirect' holds for every pointer to the function, as it does in GCC 14.
  references: &indirect-see
    - https://github.com/llvm/llvm-project/pull/71462
    - https://llvm.googlesource.com/llvm-project/+/5f2e8f579697492fab572796f99bc713f349e6fe/openmp/libomptarget/docs/declare_target_indirect.md

- case: calls/callback-in-struct
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {called: through-struct}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  pinned:
    - {device: nvptx, diagnostic: kernel-fault, mentions: invalid program counter}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault, line: call of a host address}
  evidence: emulated
  cause: *untranslated
  fix: *copy-the-pointer
  blame: compiler-bug
  why: *every-pointer
  references: *indirect-see

- case: calls/host-built-object
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {call: virtual}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  pinned:
    - {device: nvptx, reads_host_memory: true, diagnostic: gomp-invalid-program-counter}
    - {device: amdgcn, reads_host_memory: true, diagnostic: amdgpu-memory-fault, line: call of a host address}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: The object's copy on the device points to the host's vtable.
  fix: Build the object in a 'declare target' function, or call the member by its qualified name.
  blame: documented-limit
  why: The patch that gave GCC 'indirect' says that virtual calls do not work.
  references:
    - https://inbox.sourceware.org/gcc-patches/d8cddbaa-9a23-41dc-860b-f162f26e94ce@codesourcery.com/1-a.txt

- case: calls/host-built-object
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {call: virtual}
  stage: run
  outcome: wrong-result
  cause: &host-built-object-cause The object's copy on the device points to the host's vtable.
  fix: &host-built-object-fix >-
    Build the object in a 'declare target' function, or call the member by its qualified name.
  blame: compiler-bug
  why: &host-built-object-why OpenMP allows a virtual call on a mapped object that the host built.
  references: &host-built-object-references
    - https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/702
    - https://github.com/OpenMP/Examples/blob/3346a30ce2414def7b42140d207eb282186f47ea/devices/C++_virtual_functions.tex

- case: calls/host-built-object
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {call: virtual}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  evidence: emulated
  cause: *host-built-object-cause
  fix: *host-built-object-fix
  blame: compiler-bug
  why: *host-built-object-why
  references: *host-built-object-references

- case: calls/type-bound
  device: [nvptx, amdgcn]
  axes: {binding: overridable}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {device: nvptx, reads_host_memory: true, family: llvm, diagnostic: kernel-fault, mentions: invalid program counter}
    - {device: nvptx, reads_host_memory: true, diagnostic: gomp-invalid-program-counter}
    - {device: amdgcn, reads_host_memory: true, diagnostic: amdgpu-memory-fault, line: call of a host address}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: The call goes through the type's table of procedures, which holds host addresses.
  fix: Make the binding non_overridable, or call the procedure by its own name.
  blame: user-mistake
  why: Neither OpenACC nor a map of OpenMP puts a type's table of procedures on the device.
  references:
    - https://forums.developer.nvidia.com/t/openacc-supports-type-bound-procedures-in-c/135825

- case: calls/procedure-argument
  device: [nvptx, amdgcn]
  axes: {called: as-argument}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {device: nvptx, diagnostic: gomp-invalid-program-counter}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault, line: call of a host address}
  evidence: emulated
  cause: The dummy procedure holds the address of the procedure's host version.
  fix: Call the routine by its name, and choose among several with SELECT CASE.
  blame: user-mistake
  why: OpenACC does not translate the address of a procedure.
  references:
    - https://github.com/itpplasma/SIMPLE/issues/293

- case: calls/lambda-capture
  family: gcc
  version: ">=12 <17"
  axes: {lambda: firstprivate}
  stage: compile
  diagnostic: gcc-internal-error
  mentions: "gimplify_adjust_omp_clauses"
  cause: GCC crashes on a firstprivate lambda that has captured a pointer.
  fix: Leave the lambda out of the clauses, so that it is mapped.
  blame: compiler-bug
  why: The compiler crashes on a clause that clang accepts.
  searched: >-
    GCC internal compiler error gimplify_adjust_omp_clauses omp target firstprivate lambda captured
    pointer ICE

- case: calls/nested-lambda
  device: [nvptx, amdgcn]
  axes: {body: wrapped}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {reads_host_memory: true, outcome: wrong-result}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: &nested-lambda-cause The inner lambda still holds the host's address.
  fix: &nested-lambda-fix >-
    Capture a device address, from use_device_ptr, or build the wrapper inside the kernel.
  blame: user-mistake
  why: &nested-lambda-why >-
    OpenMP translates the pointers that the kernel's lambda has captured, and a captured lambda is
    no pointer.
  references: &nested-lambda-references
    - https://github.com/OpenMP/Examples/blob/11f2efcccf5a1bd049f9c66c5c9b982c40d4a9bd/devices/lambda_expressions.tex

- case: calls/nested-lambda
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {body: wrapped}
  stage: run
  outcome: wrong-result
  cause: *nested-lambda-cause
  fix: *nested-lambda-fix
  blame: user-mistake
  why: *nested-lambda-why
  references: *nested-lambda-references

- case: calls/global-lambda
  family: llvm
  version: ">=14 <23"
  axes: {kernel_in: lambda}
  stage: compile
  diagnostic: llvm-crash
  cause: clang crashes on a kernel in a lambda that is defined outside any function.
  fix: Make the lambda a function, or move it into one.
  blame: compiler-bug
  why: The compiler crashes on valid code, which GCC compiles.
  references:
    - https://github.com/llvm/llvm-project/issues/136652

- case: calls/global-constructor
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <15"
  axes: {constructor: ordinary}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: GCC runs the constructor on the host only, and the device's copy stays zero.
  fix: Use GCC 15, make the constructor constexpr, or send the object with 'target update to'.
  blame: compiler-bug
  why: A declared global is initialised on the device as on the host, as it is in GCC 15.
  references:
    - https://github.com/gcc-mirror/gcc/blob/382edf047effcd5b1ce66389742bd1b3e178ac95/libgomp/testsuite/libgomp.c++/static-aggr-constructor-destructor-1.C

- case: calls/kernel-before-main
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openmp, object: global}
  needs_device: true
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: The program's constructors run before the one that registers its device image.
  fix: Launch the first kernel from main, for example by making the object a static local.
  blame: compiler-bug
  why: Nothing forbids a kernel in a constructor, and clang registers its image first.
  references:
    - https://github.com/gcc-mirror/gcc/blob/fe283dba774be57b705a7a871b000d2894d2e553/gcc/config/nvptx/mkoffload.cc

- case: calls/kernel-before-main
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openacc, object: global}
  needs_device: true
  stage: run
  diagnostic: gomp-function-not-mapped
  evidence: emulated
  cause: The program's constructors run before the one that registers its device image.
  fix: Launch the first kernel from main, for example by making the object a static local.
  blame: compiler-bug
  why: Nothing forbids a kernel in a constructor, and clang registers its image first.
  references:
    - https://github.com/gcc-mirror/gcc/blob/fe283dba774be57b705a7a871b000d2894d2e553/gcc/config/nvptx/mkoffload.cc

- case: calls/plugin-destructor
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {last_kernel: in-destructor}
  needs_device: true
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: The destructor that unregisters the device image runs before the library's own.
  fix: Give the plug-in a function for its last kernels, and call it before dlclose.
  blame: compiler-bug
  why: Nothing forbids a kernel in a destructor, and clang unregisters its image last.
  references:
    - https://github.com/gcc-mirror/gcc/blob/fe283dba774be57b705a7a871b000d2894d2e553/gcc/config/nvptx/mkoffload.cc

- &crash-at-exit
  case: calls/plugin-destructor
  family: llvm
  device: host
  version: "21"
  axes: {last_kernel: [before-close, in-destructor]}
  stage: run
  signal: SIGSEGV
  cause: >-
    Once a library with a device image has been closed, libomptarget crashes at the program's exit.
  fix: Link the plug-in with -Wl,-z,nodelete, or use clang 22.
  blame: compiler-bug
  why: The program is valid, and works with clang 19 and 22.
  searched: >-
    offload segfault at exit after dlclose plugin deinit callGlobalDestructors reads unloaded device
    image
- {<<: *crash-at-exit, device: [nvptx, amdgcn], needs_device: true, evidence: emulated}

- &forgotten-data
  case: calls/closed-plugin
  family: llvm
  device: host
  version: ">=19 <23"
  axes: {on_close: unloaded}
  stage: run
  outcome: wrong-result
  cause: libomptarget shuts down when the last library with a device image is closed, and forgets what was mapped.
  fix: Link the plug-in with -Wl,-z,nodelete, or copy the data back before dlclose.
  blame: compiler-bug
  why: >-
    Data should stay on the device until the program takes it off, as it does with clang 14 and GCC
    15.
  references:
    - https://github.com/llvm/llvm-project/blob/1305a3eeafe10920f87e5140a43cce64af8aa9a3/offload/libomptarget/OffloadRTL.cpp
- {<<: *forgotten-data, device: [nvptx, amdgcn], version: ">=19 <22", needs_device: true, evidence: emulated}

- case: calls/closed-plugin
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13 <15"
  axes: {on_close: unloaded}
  needs_device: true
  stage: load
  diagnostic: gomp-duplicate-address
  then: hang
  evidence: emulated
  cause: >-
    When the library is closed, libgomp leaves its variable with the device's settings mapped. It maps the
    next such variable to the same host address, and then hangs.
  fix: Link the plug-in with -Wl,-z,nodelete, or use GCC 15.
  blame: compiler-bug
  why: A library may be opened again, as it can be with GCC 12 and 15.
  searched: OpenMP offload dlopen dlclose shared library target region crash

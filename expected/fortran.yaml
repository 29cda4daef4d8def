# Nothing here was seen on a GPU.

- case: fortran/library-kernel
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linked_with: [lld, no-image], model: openacc}
  needs_device: true
  stage: run
  diagnostic: gomp-function-not-mapped
  evidence: emulated
  blame: user-mistake
  why: &no-image >-
    GCC makes the device image through its linker plugin, which lld does not run, and
    -foffload=disable asks for none. The cited report is an analogy: it shows the same with mold.
  references: &library-kernel-see
    - https://github.com/rui314/mold/issues/1190
    - https://github.com/gcc-mirror/gcc/blob/0a77c7033ae4ed05a2f7e78600522610a8d82225/libgomp/oacc-parallel.c

- case: fortran/library-kernel
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linked_with: [lld, no-image], model: openmp}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: The link made no device image for the kernel, and libgomp then runs it on the host.
  fix: Link with GCC's driver and the offload flags, with ld.bfd or gold.
  blame: user-mistake
  why: *no-image
  references: *library-kernel-see

- case: fortran/common-block
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <14"
  axes: {archive: plain}
  needs_device: true
  stage: load
  diagnostic: gomp-tables-disagree
  evidence: emulated
  cause: >-
    The linker passes the archive member to GCC's plugin while it resolves the COMMON block, and then leaves
    the member out. Its kernel is therefore in the device image, but not in the host's table of kernels.
  fix: Link the archive with --whole-archive, or use GCC 14 with a recent ld.
  blame: compiler-bug
  why: The program is valid, and the plugin and the linker disagree on which members are in it.
  references:
    - https://github.com/rui314/mold/issues/1188
    - https://inbox.sourceware.org/gcc-patches/3cdc56a8-62eb-d33c-3038-0af00d8a52ba@codesourcery.com/1-a.txt

- case: fortran/module-variable
  family: gcc
  device: [nvptx, amdgcn]
  axes: {variable: undeclared, model: openacc}
  stage: compile
  diagnostic: gcc-routine-needs-declare
  symbol: gain
  blame: user-mistake
  why: OpenACC wants a 'declare' directive for each global that a routine uses.
  references:
    - https://github.com/gcc-mirror/gcc/blob/07c14f81e79fe4e4dfbd1176bcf10937f1fdf38f/libgomp/testsuite/libgomp.oacc-c-c++-common/variable-not-offloaded.c

- case: fortran/module-variable
  family: gcc
  device: [nvptx, amdgcn]
  axes: {variable: undeclared, model: openmp}
  stage: link
  diagnostic: gcc-variable-not-offloaded
  symbol: gain
  blame: user-mistake
  why: OpenMP wants 'declare target' for each global that a device routine uses.
  references: &module-variable-see
    - https://www.openmp.org/spec-html/5.0/openmpsu62.html
    - https://github.com/gcc-mirror/gcc/blob/382edf047effcd5b1ce66389742bd1b3e178ac95/libgomp/testsuite/libgomp.c-c++-common/variable-not-offloaded.c

- case: fortran/module-variable
  family: gcc
  device: nvptx
  axes: {variable: declared, link: shared}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: __settings_MOD_amplified
  cause: &cause Device code in a shared library is linked on its own, so kernels outside that library cannot use it.
  fix: &fix Put modules with device routines or variables in a static library.
  blame: user-mistake
  why: &closed The program counts on dynamic linking of device code, which GCC does not have.
  searched: &module-variable-searched >-
    GCC offloading device routine in shared library unresolved symbol, no dynamic linking of offload code across
    shared libraries; GCC wiki Offloading linker plugin mkoffload

- case: fortran/module-variable
  family: gcc
  device: amdgcn
  axes: {variable: declared, link: shared}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: __settings_MOD_amplified
  cause: *cause
  fix: *fix
  blame: user-mistake
  why: *closed
  searched: *module-variable-searched

- &flang-module-variable
  case: fortran/module-variable
  family: llvm
  device: nvptx
  version: "21"
  axes: {link: shared}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: _QMsettingsPamplified
  cause: *cause
  fix: *fix
  blame: documented-limit
  why: LLVM's FAQ says that a shared library's device code is not visible to the program.
  references: [https://github.com/llvm/llvm-project/blob/04cf3159b8201748fb3e2b5e554341079e22363c/openmp/docs/SupportAndFAQ.rst]
- {<<: *flang-module-variable, device: amdgcn, diagnostic: lld-undefined-symbol}

- case: fortran/declare-link
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {clause: link}
  tools: {ptxas: present}
  stage: link
  diagnostic: ptxas-unknown-symbol
  mentions: linkptr
  cause: &link-cause Device code reaches a 'link' variable through a pointer, and no file defines that pointer.
  fix: &link-fix Declare the array with 'declare target to' instead of 'link'.
  blame: compiler-bug
  why: &link-why The program is valid, and works with 'to' in place of 'link'.
  references: &declare-link-see
    - https://go.mail-archive.com/gcc-bugs@gcc.gnu.org/msg819039.html
    - https://github.com/gcc-mirror/gcc/blob/29b1587e7d34667a1fd63071c1e4f5475cd71026/libgomp/testsuite/libgomp.fortran/declare-target-link.f90

# With no ptxas to check it, the broken PTX reaches the driver.
- case: fortran/declare-link
  family: gcc
  device: nvptx
  version: ">=12 <15"
  axes: {clause: link}
  tools: {ptxas: absent}
  needs_device: true
  stage: load
  diagnostic: gomp-driver-refuses-ptx
  line: "Unknown symbol '\\S*linkptr"
  also: [gomp-tables-disagree, ptxas-unknown-symbol]
  evidence: emulated
  cause: *link-cause
  fix: *link-fix
  blame: compiler-bug
  why: *link-why
  references: *declare-link-see

- case: fortran/declare-link
  family: gcc
  device: nvptx
  version: ">=15 <17"
  axes: {clause: link}
  needs_device: true
  stage: load
  diagnostic: gomp-tables-disagree
  line: 'cuModuleGetGlobal error: named symbol not found'
  evidence: emulated
  cause: The image's table of variables names the array as well as its pointer, and the PTX defines only the pointer.
  fix: *link-fix
  blame: compiler-bug
  why: *link-why
  searched: gcc bug Fortran declare target link module variable cuModuleGetGlobal named symbol not found linkptr

- &link-pointer
  case: fortran/declare-link
  family: gcc
  device: amdgcn
  version: ">=12 <15"
  axes: {clause: link}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: linkptr
  cause: *link-cause
  fix: *link-fix
  blame: compiler-bug
  why: *link-why
  references: *declare-link-see
# Here the pointer is defined, and the image's table of variables names the array too.
- {<<: *link-pointer, version: "16", mentions: __store_MOD_table, cause: "The device image lists the array in its table of variables, but does not define it."}

- case: fortran/submodule-helper
  family: gcc
  device: nvptx
  axes: {helper: in-parent}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: __solver_MOD_factor
  cause: &parent-cause The helper is defined in the parent module's file, and was not compiled for the device there.
  fix: &parent-fix Give the helper 'declare target' or 'acc routine'.
  blame: user-mistake
  why: &parent-why A routine that is called from another file needs its own directive.
  references: &submodule-helper-see
    - https://www.openmp.org/spec-html/5.1/openmpsu70.html
    - https://github.com/gcc-mirror/gcc/blob/1fadf3408159e412eaefd5a2fff46dfc3826e91a/libgomp/testsuite/libgomp.c-c++-common/function-not-offloaded.c

- case: fortran/submodule-helper
  family: gcc
  device: amdgcn
  axes: {helper: in-parent}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: __solver_MOD_factor
  cause: *parent-cause
  fix: *parent-fix
  blame: user-mistake
  why: *parent-why
  references: *submodule-helper-see

- &flang-submodule-helper
  case: fortran/submodule-helper
  family: llvm
  device: nvptx
  version: "21"
  axes: {helper: in-parent}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: _QMsolverPfactor
  cause: *parent-cause
  fix: *parent-fix
  blame: user-mistake
  why: *parent-why
  references: [https://www.openmp.org/spec-html/5.1/openmpsu70.html]
- {<<: *flang-submodule-helper, device: amdgcn, diagnostic: lld-undefined-symbol}

- case: fortran/submodule-helper
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openacc, helper: in-submodule}
  stage: link
  diagnostic: gcc-function-not-offloaded
  symbol: factor
  blame: user-mistake
  why: gfortran's OpenACC wants 'acc routine' on each routine that device code calls.
  references:
    - https://github.com/gcc-mirror/gcc/blob/26b74ed0223d108d7d7818c3c860f20cfe81a4af/libgomp/testsuite/libgomp.oacc-c-c++-common/function-not-offloaded.c

- case: fortran/c-routine
  family: gcc
  device: nvptx
  axes: {directive: fortran-only}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: twice
  cause: &c-cause The Fortran interface declares a device routine, but the C function was not compiled for the device.
  fix: &c-fix Mark the C function too, and give the offload flags in CFLAGS as well as FFLAGS.
  blame: user-mistake
  why: &c-why The directive must be with the definition, and not only with the interface.
  references: *submodule-helper-see

- case: fortran/c-routine
  family: gcc
  device: amdgcn
  axes: {directive: fortran-only}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: twice
  cause: *c-cause
  fix: *c-fix
  blame: user-mistake
  why: *c-why
  references: *submodule-helper-see

- &flang-c-routine
  case: fortran/c-routine
  family: llvm
  device: nvptx
  version: "21"
  axes: {directive: fortran-only}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: twice
  cause: *c-cause
  fix: *c-fix
  blame: user-mistake
  why: *c-why
  references: [https://www.openmp.org/spec-html/5.1/openmpsu70.html]
- {<<: *flang-c-routine, device: amdgcn, diagnostic: lld-undefined-symbol}

- case: fortran/parameter-array
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {model: openmp, constant: module}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: __constants_MOD_weights
  cause: &constant-cause gfortran stores a module's constant array in that module's file, for the host only.
  fix: &constant-fix Declare the constant in the routine itself.
  blame: compiler-bug
  why: &constant-why A named constant is no variable, and needs no directive.
  searched: &parameter-array-searched >-
    gfortran OpenACC "requires a 'declare' directive for use in a 'routine' function" parameter array module
    variable common block; gcc OpenACC declare Fortran common block, parameter constant in routine

- case: fortran/parameter-array
  family: gcc
  device: amdgcn
  version: ">=12 <17"
  axes: {model: openmp, constant: module}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: __constants_MOD_weights
  cause: *constant-cause
  fix: *constant-fix
  blame: compiler-bug
  why: *constant-why
  searched: *parameter-array-searched

- case: fortran/parameter-array
  family: gcc
  version: ">=12 <17"
  axes: {model: openacc, constant: module}
  stage: compile
  diagnostic: gcc-routine-needs-declare
  symbol: weights
  cause: *constant-cause
  fix: *constant-fix
  blame: compiler-bug
  why: *constant-why
  searched: *parameter-array-searched

- case: fortran/common-on-device
  family: gcc
  axes: {model: openmp, declared: member}
  stage: compile
  diagnostic: gfortran-common-member
  line: 'Cannot open module file .legacy\.mod'
  blame: user-mistake
  why: OpenMP does not allow a member of a COMMON block in 'declare target'.
  references:
    - https://github.com/gcc-mirror/gcc/blob/26d41e245dbba3e2267c0bd432f31c6d1fb81361/gcc/testsuite/gfortran.dg/gomp/declare-target-2.f90

- case: fortran/common-on-device
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {declared: member}
  stage: compile
  diagnostic: flang-common-member
  blame: user-mistake
  why: OpenMP does not allow a member of a COMMON block in 'declare target'.
  references: [https://reviews.llvm.org/D109864]

- case: fortran/common-on-device
  family: gcc
  device: [nvptx, amdgcn]
  axes: {model: openmp, declared: nothing}
  stage: link
  diagnostic: gcc-variable-not-offloaded
  symbol: state
  fix: Name the block, as in 'declare target(/state/)'.
  blame: user-mistake
  why: OpenMP wants 'declare target' for each global that a device routine uses.
  references: *module-variable-see

- case: fortran/common-on-device
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {model: openmp, declared: nothing}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: The runtime does not know about the device's copy of the COMMON block, so the update does nothing.
  fix: Name the block, as in 'declare target(/state/)'.
  blame: user-mistake
  why: OpenMP wants 'declare target' for each global that a device routine uses.
  references: *module-variable-see

- case: fortran/common-on-device
  family: gcc
  version: ">=12 <17"
  axes: {model: openacc, declared: block}
  stage: compile
  diagnostic: gcc-routine-needs-declare
  symbol: gain
  line: '(?:gain|offset|state). requires a .declare. directive'
  cause: gfortran does not apply an 'acc declare' of a COMMON block to the variables in that block.
  fix: Move the variables from the block into a module, or pass them as arguments.
  blame: compiler-bug
  why: OpenACC allows a COMMON block in 'declare create', and gfortran then asks for that very directive.
  searched: *parameter-array-searched

- case: fortran/allocatable-component
  family: gcc
  version: ">=12 <15"
  axes: {model: openmp, component: allocatable}
  stage: compile
  diagnostic: gfortran-allocatable-component
  blame: documented-limit
  why: libgomp's manual says that variables with allocatable components cannot be mapped.
  references:
    - https://github.com/gcc-mirror/gcc/blob/3ed1b4ce7c9bdf8c777d12da0f5fe4cae8ba7c8e/libgomp/doc/openmp-implementation-status/openmp-50.rst
    - https://github.com/gcc-mirror/gcc/blob/68294a5e478a3215763530ae71dc0da4a0a9aa20/gcc/testsuite/gfortran.dg/gomp/map-alloc-comp-1.f90

- case: fortran/allocatable-component
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <14"
  axes: {model: openacc, component: [pointer, allocatable]}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: >-
    gfortran maps the component's descriptor 'alloc', so its bounds on the device are whatever that memory held.
    -fdump-tree-gimple shows it.
  fix: Copy the parent in first, with 'acc enter data copyin', or use GCC 14.
  blame: compiler-bug
  why: OpenACC lets a data clause name a member without its parent, and GCC 14 sends the bounds.
  references:
    - https://git.ipfire.org/cgi-bin/gitweb.cgi?a=commit&h=9cb4ef1e56c7187e5a4ab0decf947f3b3df7402f&p=thirdparty%2Fgcc.git

- case: fortran/assumed-size
  family: gcc
  version: ">=12 <17"
  axes: {named: [whole, nowhere]}
  stage: compile
  diagnostic: gfortran-assumed-size
  blame: user-mistake
  why: An assumed-size array has no last bound, so a clause has to give one.
  references:
    - https://github.com/gcc-mirror/gcc/blob/3fceb4462a7484503f3048a2c402e7996c72cc7c/gcc/testsuite/gfortran.dg/gomp/pr78866-2.f90
    - https://github.com/gcc-mirror/gcc/blob/198d14a1388128259c3b0a9e4fe74a50bdb33680/gcc/testsuite/gfortran.dg/goacc/assumed.f95

- case: fortran/assumed-size
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {named: whole}
  stage: compile
  diagnostic: flang-assumed-size
  blame: user-mistake
  why: An assumed-size array has no last bound, so a clause has to give one.
  references: [https://github.com/llvm/llvm-project/blob/3d1687c2ecf25768f8825450f6c50ab37e21aedb/flang/test/Semantics/OpenMP/map-clause.f90]

- case: fortran/assumed-size
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {named: nowhere}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: With no clause, flang maps only the first element of the array, and gives no warning.
  fix: Give its bounds in a clause, as in cells(1:n), or declare it with its size.
  blame: user-mistake
  why: An assumed-size array has no last bound, so a clause has to give one.
  references: [https://github.com/llvm/llvm-project/blob/3d1687c2ecf25768f8825450f6c50ab37e21aedb/flang/test/Semantics/OpenMP/map-clause.f90]

- case: fortran/requires-from-module
  family: gcc
  version: "12"
  axes: {required_in: program}
  stage: compile
  diagnostic: gcc-requires-unimplemented
  also: [gfortran-requires-differs]
  blame: documented-limit
  why: GCC accepts every clause of 'requires' only from version 13.
  references:
    - https://gcc.gnu.org/pipermail/gcc-patches/2023-January/609955.html
    - https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/86

- case: fortran/requires-from-module
  family: gcc
  version: ">=13"
  axes: {required_in: program}
  stage: compile
  diagnostic: gfortran-requires-differs
  blame: user-mistake
  why: OpenMP wants this requirement in all program units with device code, or in none.
  references:
    - https://github.com/gcc-mirror/gcc/blob/0054c3713652ba794d21c91f5ebb0326b016939a/gcc/testsuite/gfortran.dg/gomp/requires-8.f90

- case: fortran/requires-from-module
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {required_in: program}
  stage: compile
  diagnostic: flang-requires-too-late
  blame: user-mistake
  why: OpenMP wants 'requires' before any device construct of the file.
  references: [https://github.com/llvm/llvm-project/blob/367076d0d1592d2971c63538db550d2bcd71cc94/flang/test/Semantics/OpenMP/requires03.f90]

- case: fortran/acc-device-current
  family: gcc
  version: ">=12 <17"
  axes: {constant: current}
  stage: compile
  diagnostic: gfortran-acc-device-current
  blame: user-mistake
  why: It is not among the four device types that OpenACC 2.7 promises.
  references:
    - https://github.com/MPAS-Dev/MPAS-Model/pull/979

- case: fortran/library-kernel
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13 <17"
  axes: {model: openmp, link: shared, linked_with: [bfd, gold]}
  needs_device: true
  stage: load
  diagnostic: gomp-duplicate-address
  then: hang
  evidence: emulated
  cause: >-
    The program and the library both call omp_is_initial_device, which links a copy of the device's settings
    into each device image. libgomp maps both copies to one host address, and then hangs.
  fix: >-
    Link the library statically. For an NVIDIA GPU it is enough to use 'teams' and omp_is_initial_device in
    only one of the two, or to use GCC 12.
  blame: compiler-bug
  why: A program and its shared library may both call OpenMP's routines in their kernels.
  references:
    - https://github.com/gcc-mirror/gcc/blob/00513d11fb2b5a6b9a036ff3cb170e06e78ca18b/libgomp/target.c
    - https://github.com/gcc-mirror/gcc/blob/167637297f0dcd5bc22153f88b6273fb32487b0e/libgomp/splay-tree.c

# A GPU's driver may return an error from the copy, or crash in it.
- case: fortran/literal-argument
  family: gcc
  device: [nvptx, amdgcn]
  axes: {passed: literal}
  needs_device: true
  stage: run
  diagnostic: gomp-error
  or: [{signal: SIGSEGV}]
  pinned: [{diagnostic: software-device-fault-copy, also: [gomp-error]}]
  evidence: emulated
  cause: The region copies the scalar argument back, and the caller's literal is in read-only memory.
  fix: Name the argument in copyin, or give it the VALUE attribute.
  blame: user-mistake
  why: OpenACC's 'kernels' treats a scalar that no clause names as if it were in 'copy'.
  searched: >-
    OpenACC kernels scalar copy default literal constant argument read-only segfault copy back gfortran

- case: fortran/temporary-copy
  family: gcc
  device: [nvptx, amdgcn]
  axes: {section: row}
  needs_device: true
  stage: run
  diagnostic: gomp-not-present
  evidence: emulated
  cause: The row has gaps, so the routine got a packed copy of it, which is not on the device.
  fix: Pass the whole matrix and the row's number, or a section with no gaps.
  blame: user-mistake
  why: Fortran lets a compiler copy such a section for an explicit-shape argument.
  searched: &fortran-habits >-
    OpenACC Fortran non-contiguous array slice temporary copy not present; local variable initialised in
    declaration implicit save race in acc routine; fixed form directive column 72

- case: fortran/clause-past-column-72
  axes: {columns: default}
  stage: run
  outcome: wrong-result
  cause: The clause beyond column 72 was dropped, so the scalar was firstprivate and its result was lost.
  fix: Continue the directive on another line, or compile with -ffixed-line-length-132.
  blame: user-mistake
  why: In fixed form a directive ends at column 72, as a statement does.
  evidence: emulated
  searched: *fortran-habits

- case: fortran/initialised-local
  axes: {zeroed: in-declaration}
  stage: run
  outcome: undefined
  pinned:
    - {family: gcc, diagnostic: software-device-race, then: wrong-result}
    - {device: nvptx, diagnostic: software-device-race, then: wrong-result}
  evidence: emulated
  cause: A local variable with an initialiser has the SAVE attribute implicitly, so all threads share it.
  fix: Set it with an assignment, and not in its declaration.
  blame: user-mistake
  why: Fortran gives such a variable the SAVE attribute, and the threads' writes to it race.
  searched: *fortran-habits

- case: fortran/pure-procedure
  family: gcc
  version: ">=12 <17"
  axes: {procedure: pure}
  stage: compile
  diagnostic: compile-error
  mentions: PURE procedure
  cause: A directive that starts a kernel is not allowed in a PURE procedure.
  fix: Drop PURE, or move the directive to the caller and make the procedure a device routine.
  blame: user-mistake
  why: The specifications allow only a few directives there, and none that starts a kernel.
  references: [https://github.com/llvm/llvm-project/pull/212676]

# flang 21 does not check this.
- case: fortran/pure-procedure
  family: llvm
  version: "21"
  axes: {procedure: pure}
  stage: run
  outcome: undefined
  pinned: [{outcome: works}]
  evidence: emulated
  cause: A directive that starts a kernel is not allowed in a PURE procedure.
  fix: Drop PURE, or move the directive to the caller and make the procedure a device routine.
  blame: user-mistake
  why: OpenMP allows only a few directives there, and none that starts a kernel.
  references: [https://github.com/llvm/llvm-project/pull/212676]

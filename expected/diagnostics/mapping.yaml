# Data mapping and 'requires' directives. A sample from a runtime that needs a GPU was printed by
# the real libgomp under a stand-in driver, or is from a public report.

- id: gomp-map-extends
  pattern: 'Trying to map into device \[\S+ object when \S+ is already mapped'
  sample: "libgomp: Trying to map into device [0x7fff4aa8c450..0x7fff4aa8c490) object when [0x7fff4aa8c450..0x7fff4aa8c470) is already mapped"
  source: runtime
  cause: &extends >-
    Only a part of the range that a clause maps is on the device. Either an earlier directive mapped a smaller
    range, or memory was freed while it was mapped and then reused.
  fix: &map-whole Map the whole range first, and take data off the device before freeing it.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/908]

- id: omptarget-map-extends
  pattern: 'explicit extension not allowed: host address specified is '
  sample: "omptarget message: explicit extension not allowed: host address specified is 0x00007ffcb5bb1bc0 (64 bytes), but device allocation maps to host at 0x00007ffcb5bb1bc0 (32 bytes)"
  source: runtime
  cause: *extends
  fix: >-
    Map the whole range first, and take data off the device before freeing it. With -g,
    LIBOMPTARGET_INFO=8 names each block as it is mapped.

- id: nvhpc-partially-present
  pattern: 'variable in data clause is partially present on the device'
  sample: "FATAL ERROR: variable in data clause is partially present on the device: name=g"
  source: runtime
  cause: *extends
  fix: *map-whole
  otherwise: >-
    A polymorphic variable was mapped with the size of its declared type, and a clause now names it with its
    larger dynamic type. Put its data directives inside 'select type'.

- id: gomp-struct-siblings
  pattern: 'structure element when other mapped elements from the same structure'
  sample: "libgomp: Trying to map into device [0x7ffebbe4a54c..0x7ffebbe4a550) structure element when other mapped elements from the same structure weren't mapped together with it"
  source: runtime
  cause: Some members of a struct are on the device, and a later clause adds another.
  fix: Map the whole struct, or all the members that kernels use, in one directive.

- id: gomp-not-present
  pattern: 'present clause: (?:not present on the device|!acc_is_present)'
  sample: "libgomp: present clause: not present on the device (addr: 0x7ffe81b7eb90, size: 16 (0x10), dev: 0)"
  source: runtime
  cause: &absent A clause says that data is present, and it is not on this device.
  fix: &enter-first >-
    Put an 'enter data' or a data region before the kernel, on the same device. If the array is
    reallocated, enter it again.
  otherwise: The clause names a temporary copy, as when a section with gaps is passed to a routine. Pass a contiguous section, or make the argument assumed-shape.

- id: omptarget-not-present
  pattern: "device mapping required by 'present' (?:map type|motion) modifier does not exist"
  sample: "omptarget message: device mapping required by 'present' map type modifier does not exist for host address 0x00007ffe05e4aa70 (16 bytes)"
  source: runtime
  cause: *absent
  fix: *enter-first

- id: nvhpc-not-present
  pattern: 'data in PRESENT clause was not found on device'
  sample: "FATAL ERROR: data in PRESENT clause was not found on device 1: name=g host:0x623a10"
  source: runtime
  cause: *absent
  fix: *enter-first
  otherwise: The clause names a temporary copy, as when a section with gaps is passed to a routine, or the present table that follows has the data on another device.

- id: gomp-device-out-of-memory
  pattern: 'nvptx_alloc error: out of memory'
  sample: "libgomp: nvptx_alloc error: out of memory"
  source: runtime
  cause: >-
    A mapping asked for more than the GPU has free. If the data should fit, a Fortran pointer or a
    section was mapped with undefined bounds, or several ranks share the GPU.
  fix: Nullify pointers that a kernel names, check the sections' bounds, and give each rank its own GPU.

- id: gomp-allocation-failed
  pattern:
    - 'device memory allocation fail\b'
    - 'libgomp: device memory allocation fail'
  sample: "libgomp: device memory allocation fail"
  source: runtime
  means: symptom
  cause: The device could not allocate memory for a mapping.
  fix: See the line before it for the driver's reason, and check the size of what is mapped.

- id: cuda-illegal-address
  pattern: 'error: an illegal memory access was encountered(?<!HIP error: an illegal memory access was encountered)|(?:Synchronize|Async): an illegal memory access was encountered|returned error 700: Illegal address'
  sample: "libgomp: cuCtxSynchronize error: an illegal memory access was encountered"
  source: runtime
  unless: software-device-said-why
  cause: &bad-address >-
    A kernel used an address that is not the GPU's: most often a pointer whose target was never
    mapped, a pointer inside a mapped struct, an index past the mapped section, or a stack overflow.
  fix: >-
    Map what each pointer points to, as p[0:n] and s.p[0:n]. compute-sanitizer names the kernel
    and the address.
  otherwise: &miscompiled >-
    The compiler's code is wrong, which is likely if another compiler or optimisation level works.
    Use another release, and report it.
  references: [https://github.com/llvm/llvm-project/issues/126342]
  variants:
    - context: fortran
      fix: >-
        Put every array that the kernel uses on the device, also the components of derived types,
        and check the bounds. compute-sanitizer names the kernel and the address.
    - context: nvhpc
      fix: >-
        Put what each pointer points to into a data clause, also for members of structs and derived
        types, and check the bounds. compute-sanitizer names the kernel and the address.

- id: amdgpu-memory-fault
  pattern: '[Mm]emory access fault by GPU '
  sample: "AMDGPU fatal error 1: Memory access fault by GPU 4 (agent 0x1f2c1e0) at virtual address 0x1f3b000. Reasons: Unknown (0)"
  source: runtime
  aborts: true
  unless: software-device-said-why
  cause: *bad-address
  fix: >-
    Map what each pointer points to, as p[0:n] and s.p[0:n]. A program that counts on unified
    memory needs HSA_XNACK=1. If it works at -O2 and not at -O0, the stack is too small: raise
    LIBOMPTARGET_STACK_SIZE, or GCN_STACK_SIZE for GCC.
  otherwise: *miscompiled
  references: [https://github.com/ROCm/aomp/pull/906]
  variants:
    - context: xnack-off
      cause: A kernel used a host address while XNACK is off, so the GPU cannot reach it.
      fix: Set HSA_XNACK=1. If rocminfo then still shows no xnack+, this GPU or driver lacks it, so map the data.
    - context: fortran
      fix: >-
        Map every array that the kernel uses, also the components of derived types, and check the
        bounds. A program that counts on unified memory needs HSA_XNACK=1.

- id: nvhpc-global-not-found
  pattern: 'call to cuModuleGetGlobal returned error 500'
  sample: "call to cuModuleGetGlobal returned error 500: Not found"
  source: runtime
  cause: A global in 'acc declare' is missing from the device image, as when a shared library holds it.
  fix: Link that library statically, or pass the data to kernels as an argument.
  references: [https://github.com/BlueBrain/CoreNeuron/issues/141]

- id: gcc-requires-differs
  pattern: "directive with .+ specified only in some compilation units"
  sample: "lto1: error: OpenMP 'requires' directive with 'unified_shared_memory' specified only in some compilation units"
  source: compiler
  cause: &requires Files with device code differ in their 'requires' directives.
  fix: &same-requires Put the directive in a header or module that every such file uses, libraries included.

- id: omptarget-requires-differs
  pattern: "omp requires \\w+' not used consistently"
  sample: "Libomptarget fatal error 1: '#pragma omp requires unified_shared_memory' not used consistently!"
  source: runtime
  aborts: true
  stage: load
  cause: *requires
  fix: *same-requires

- id: gfortran-requires-differs
  pattern: 'has OpenMP device constructs/routines but does not set '
  sample: "Error: Program unit at (1) has OpenMP device constructs/routines but does not set !$OMP REQUIRES UNIFIED_ADDRESS but other program units do"
  source: compiler
  cause: One program unit of the file has a 'requires' directive, and another with device code lacks it.
  fix: Put the directive in a module that every unit with device code uses.

- id: gcc-requires-unimplemented
  pattern: "clause on .{1,3}requires.{1,3} directive not supported yet|on REQUIRES directive is not yet supported"
  sample: "main.c:4:22: sorry, unimplemented: 'unified_shared_memory' clause on 'requires' directive not supported yet"
  source: compiler
  cause: This GCC does not implement the requirement.
  fix: >-
    Drop the directive and map the data. GCC 13 and 14 accept unified_shared_memory, but then run
    every kernel on the host.

- id: gcc-map-modifier
  pattern: "with modifier other than .+ on .{1,3}map.{1,3} clause"
  sample: "main.c:14:24: error: '#pragma omp target' with modifier other than 'always' or 'close' on 'map' clause before 'present'"
  source: compiler
  cause: The map clause has a modifier that this GCC lacks.
  fix: Use GCC 14 or later for 'present', or leave the modifier out.

- id: clang-map-modifier
  pattern: 'incorrect map type modifier, expected '
  sample: "main.c:14:24: error: incorrect map type modifier, expected one of: 'always', 'close', 'mapper', 'ompx_hold'"
  source: compiler
  cause: The map clause has a modifier from a later OpenMP than the one that clang is set to.
  fix: Give -fopenmp-version=51 for 'present', or use a newer clang.

- id: gcc-no-declare-mapper
  pattern: "error: expected .{1,3}simd.{1,3}, .{1,3}reduction.+ before .{1,3}mapper"
  sample: "main.c:9:21: error: expected 'simd', 'reduction', 'target' or 'variant' before 'mapper'"
  source: compiler
  cause: This GCC has no 'declare mapper'.
  fix: Name the members in each map clause.

- id: gcc-section-not-contiguous
  pattern: 'array section is not contiguous in |Error: Array is not contiguous at |Stride should not be specified for array section in '
  sample: "main.c:11:29: error: array section is not contiguous in 'to' clause"
  source: compiler
  cause: A clause names an array section with gaps, which GCC cannot transfer.
  fix: Name a contiguous range that covers it, or pack the elements into a buffer in a kernel.

- id: gfortran-allocatable-component
  pattern: 'with allocatable components is not permitted in map clause'
  sample: "Error: List item 'grid' with allocatable components is not permitted in map clause at (1)"
  source: compiler
  cause: This gfortran cannot map any part of a variable whose type has an allocatable component.
  fix: Pass the component to the kernel's routine as an array, or make it a pointer.
  references: [https://github.com/abinit/abinit/issues/89]

- id: gfortran-assumed-size
  pattern: 'implicit mapping of assumed size array |Assumed size array \S+ in (?:MAP|TO|FROM) clause'
  sample: "Error: implicit mapping of assumed size array 'cells'"
  source: compiler
  cause: An array that is declared with (*) has no known length to map.
  fix: Give its bounds in the clause, as in cells(1:n), or declare it with its size.

- id: gfortran-common-member
  pattern: 'OMP DECLARE TARGET variable at \S+ is an element of a COMMON block'
  sample: "Error: OMP DECLARE TARGET variable at (1) is an element of a COMMON block"
  source: compiler
  cause: A directive names one member of a COMMON block, but only the whole block can be put on the device.
  fix: Name the block, as in 'declare target(/name/)', wherever it is declared.

- id: flang-assumed-size
  pattern: 'Assumed-size whole arrays may not appear on the '
  sample: "main.F90:13:30: error: Assumed-size whole arrays may not appear on the MAP clause"
  source: compiler
  cause: An array that is declared with (*) has no known length to map.
  fix: Give its bounds in the clause, as in cells(1:n), or declare it with its size.

- id: flang-common-member
  pattern: 'in a DECLARE TARGET directive cannot be an element of a common block'
  sample: "main.F90:8:24: error: A variable in a DECLARE TARGET directive cannot be an element of a common block"
  source: compiler
  cause: A directive names one member of a COMMON block, but only the whole block can be put on the device.
  fix: Name the block, as in 'declare target(/name/)', wherever it is declared.

- id: flang-requires-too-late
  pattern: 'REQUIRES directive with \S+ clause found lexically after device construct'
  sample: "main.F90:21:18: error: REQUIRES directive with 'UNIFIED_ADDRESS' clause found lexically after device construct"
  source: compiler
  cause: An earlier program unit of the file has device code, and lacks this 'requires' directive.
  fix: Put the directive in a module that every unit with device code uses.

- id: gomp-array-elements-differ
  pattern: 'Mapped array elements must be the same'
  sample: "libgomp: Mapped array elements must be the same (0x14d729c0 vs 0x14d72a18)"
  source: runtime
  cause: >-
    One directive names two components of the same array element, and libgomp takes them for different
    elements. GCC 14 has this bug, and GCC 12, 13, 15 and 16 do not.
  fix: Put the array on the device with 'enter data', and then each component with an 'enter data' of its own. Or use another GCC.
  otherwise: The directive does name members of different elements, which OpenMP forbids. Give each element its own directive.
  references:
    - https://git.ipfire.org/cgi-bin/gitweb.cgi?a=commit&h=05c2ad4a2e710494887bcfc334c978c04a6f7994&p=thirdparty%2Fgcc.git

# Nothing here was seen on a GPU.

- case: linking/library
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linker: lld, model: openacc}
  needs_device: true
  stage: run
  diagnostic: gomp-function-not-mapped
  evidence: emulated
  cause: &lld-cause lld does not load GCC's linker plugin, which is what starts the offload compiler.
  fix: &lld-fix Link with ld.bfd or gold.
  blame: compiler-bug
  why: &lld-why >-
    GCC accepts -fuse-ld=lld with the offload flags, and drops the device code without a word.
    The cited report is an analogy: it shows the same with mold.
  references: &library-see
    - https://github.com/llvm/llvm-project/blob/004da195288b4badc53a4f65cf5d2cbf4b451d83/lld/ELF/Options.td
    - https://github.com/rui314/mold/issues/1190

- case: linking/library
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linker: lld, model: openmp}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: *lld-cause
  fix: *lld-fix
  blame: compiler-bug
  why: *lld-why
  references: *library-see

- case: linking/library
  family: llvm
  device: [host, nvptx, amdgcn]
  version: "14"
  axes: {link: static}
  stage: run
  signal: SIGSEGV
  cause: &archive-cause clang 14 leaves out the device code in an archive, but keeps the host's entries for its kernels.
  fix: &archive-fix Link the objects themselves, or use a newer clang.
  blame: documented-limit
  why: &archive-why >-
    LLVM's FAQ of that time says that a static library loses its device code. The link gives no warning.
  references: &library-see-2
    - https://reviews.llvm.org/D105191
    - https://github.com/llvm/llvm-project/blob/04cf3159b8201748fb3e2b5e554341079e22363c/openmp/docs/SupportAndFAQ.rst

- case: linking/gc-sections
  family: gcc
  device: [nvptx, amdgcn]
  axes: {sections: collected}
  needs_device: true
  stage: load
  diagnostic: gomp-tables-disagree
  evidence: emulated
  cause: The linker drops the host's table of kernels, as no code refers to its entries.
  fix: Link without --gc-sections.
  blame: compiler-bug
  why: >-
    GCC emits a table that the runtime needs, without marking it as one to keep. The cited report is
    an analogy: it shows the same with mold.
  references:
    - https://github.com/gcc-mirror/gcc/blob/254a858ae7ae1400452f1c80125c80de0778bde5/libgcc/offloadstuff.c
    - https://github.com/rui314/mold/issues/1196

- case: linking/device-routine
  family: gcc
  device: nvptx
  axes: {link: shared}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: halve
  cause: &shared-cause >-
    Device code in a shared library is linked on its own, so kernels outside that library cannot use it.
  fix: &shared-fix Put device routines in a static library.
  blame: user-mistake
  why: &shared-why >-
    The program counts on dynamic linking of device code, which none of these toolchains has for a GPU.
  searched: >-
    GCC OpenMP offloading shared library declare target function unresolved symbol, device code not linked across
    shared libraries

- case: linking/device-routine
  family: llvm
  device: nvptx
  axes: {link: shared}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: halve
  cause: *shared-cause
  fix: *shared-fix
  blame: user-mistake
  why: *shared-why
  references: &device-routine-see
    - https://github.com/llvm/llvm-project/blob/04cf3159b8201748fb3e2b5e554341079e22363c/openmp/docs/SupportAndFAQ.rst

- case: linking/device-routine
  family: [gcc, llvm]
  device: amdgcn
  axes: {link: shared}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: halve
  cause: *shared-cause
  fix: *shared-fix
  blame: user-mistake
  why: *shared-why
  references: *device-routine-see

- case: linking/device-routine
  family: llvm
  device: host
  version: "14"
  axes: {link: static}
  stage: load
  diagnostic: loader-undefined-symbol
  symbol: halve
  cause: *archive-cause
  fix: *archive-fix
  blame: documented-limit
  why: *archive-why
  references: *library-see-2

- case: linking/host-only-global
  family: gcc
  device: nvptx
  axes: {defined_in: [host-archive, host-object]}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: table_size
  blame: user-mistake
  why: &host-only-why A variable that a kernel uses must be defined for the device too.
  references: &host-only-global-see
    - https://www.openmp.org/spec-html/5.0/openmpsu62.html

- case: linking/host-only-global
  family: llvm
  device: nvptx
  axes: {defined_in: [host-archive, host-object]}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: table_size
  blame: user-mistake
  why: *host-only-why
  references: *host-only-global-see

- case: linking/host-only-global
  family: [gcc, llvm]
  device: amdgcn
  axes: {defined_in: [host-archive, host-object]}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: table_size
  blame: user-mistake
  why: *host-only-why
  references: *host-only-global-see

# clang 14 links the image with symbols missing, and takes no device code from archives.
- case: linking/host-only-global
  family: llvm
  device: host
  version: "14"
  axes: {defined_in: [host-archive, host-object], undefined: default}
  stage: load
  diagnostic: omptarget-no-entries-table
  cause: The device image does not define table_size, and nothing checks that until the device loads the image.
  fix: Link an object that was compiled with the offload flags. -Wl,-z,defs makes it a link error.
  blame: user-mistake
  why: *host-only-why
  references: *host-only-global-see

- case: linking/host-only-global
  family: llvm
  device: host
  version: "14"
  axes: {defined_in: device-archive, undefined: default}
  stage: load
  diagnostic: omptarget-no-entries-table
  cause: *archive-cause
  fix: *archive-fix
  blame: documented-limit
  why: *archive-why
  references: *library-see-2

- case: linking/host-only-global
  family: llvm
  device: host
  version: "14"
  axes: {defined_in: [host-archive, host-object], undefined: z-defs}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: table_size
  blame: user-mistake
  why: *host-only-why
  references: *host-only-global-see

- case: linking/host-only-global
  family: llvm
  device: host
  version: "14"
  axes: {defined_in: device-archive, undefined: z-defs}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: table_size
  cause: *archive-cause
  fix: *archive-fix
  blame: documented-limit
  why: *archive-why
  references: *library-see-2

# Later ones check the device link, and hand it the host's archives, which suit the host plugin.
- case: linking/host-only-global
  family: llvm
  device: host
  version: ">=19"
  axes: {defined_in: host-object, undefined: [default, z-defs]}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: table_size
  blame: user-mistake
  why: *host-only-why
  references: *host-only-global-see

- case: linking/host-only-global
  family: llvm
  device: host
  version: ">=19"
  axes: {defined_in: host-object, undefined: z-undefs}
  stage: load
  diagnostic: omptarget-image-undefined-symbol
  symbol: table_size
  blame: user-mistake
  why: *host-only-why
  references: *host-only-global-see

- case: linking/link-time-opt
  family: llvm
  device: nvptx
  version: "19"
  axes: {opt: -O0, given_to: compile-and-link}
  stage: link
  diagnostic: llvm-cannot-select
  mentions: AtomicStore
  fix: &link-opt-fix Leave -O0 off the link line; it can stay on the compile line.
  blame: compiler-bug
  why: &link-opt-why A valid program, with a valid flag, stops LLVM's back end.
  references:
    - https://github.com/llvm/llvm-project/issues/54854

- case: linking/link-time-opt
  family: llvm
  device: amdgcn
  version: "19"
  axes: {opt: -O0, given_to: compile-and-link}
  stage: link
  diagnostic: llvm-crash
  fix: *link-opt-fix
  blame: compiler-bug
  why: *link-opt-why
  searched: >-
    AMDGPU OpenMP offload crash clang-linker-wrapper -O0 at link LTO backend LLVM 19

- case: linking/link-time-opt
  family: llvm
  device: amdgcn
  version: "21"
  axes: {opt: -O0, given_to: compile-and-link}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: vprintf
  cause: Without optimisation the link keeps the device runtime's printf, which needs the C library for GPUs.
  fix: *link-opt-fix
  blame: compiler-bug
  why: A kernel that prints nothing fails to link for what the device runtime's unused printf needs.
  references: [https://github.com/llvm/llvm-project/pull/155785]

- case: linking/without-model-flag
  family: gcc
  device: [nvptx, amdgcn]
  axes: {model: openmp, linked_with: nothing}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: GOMP_target_ext
  line: 'undefined reference to .(?:GOMP_|omp_|__offload_)'
  cause: &without-model-flag-cause The link lacks libgomp.
  fix: &without-model-flag-fix >-
    Give -fopenmp or -fopenacc to the link as well; -lgomp is no substitute.
  blame: user-mistake
  why: &without-model-flag-why The flag that compiled the objects is also needed to link them.
  references: &without-model-flag-see
    - https://github.com/OpenACC/openacc-best-practices-guide/issues/17
    - https://github.com/xcompact3d/x3d2/pull/351

- case: linking/without-model-flag
  family: gcc
  device: [nvptx, amdgcn]
  axes: {model: openacc, linked_with: nothing}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: GOACC_parallel_keyed
  line: 'undefined reference to .(?:GOACC_|GOMP_|acc_|__offload_)'
  cause: *without-model-flag-cause
  fix: *without-model-flag-fix
  blame: user-mistake
  why: *without-model-flag-why
  references: *without-model-flag-see

- case: linking/without-model-flag
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linked_with: libgomp}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: __offload_func_table
  line: 'undefined reference to .__offload_'
  cause: The link lacks the start files that begin and end GCC's table of kernels.
  fix: *without-model-flag-fix
  blame: user-mistake
  why: *without-model-flag-why
  references: *without-model-flag-see

- &without-libomptarget
  case: linking/without-offload-driver
  family: llvm
  device: [host, nvptx, amdgcn]
  axes: {linked_with: fopenmp}
  stage: link
  diagnostic: ld-undefined-reference
  mentions: __tgt_target
  cause: >-
    -fopenmp alone links libomp, but not libomptarget.
  fix: &without-offload-driver-fix Link with clang and the flags that compiled the kernels.
  blame: user-mistake
  why: &without-offload-driver-why >-
    Objects with device code need the offload flags on the link line too.
  references: &without-offload-driver-see
    - https://github.com/llvm/llvm-project/issues/100209
    - https://github.com/llvm/llvm-project/blob/058ec5f27d5cf91558c90178adc1833d8faa8894/offload/src/interface.cpp
- {<<: *without-libomptarget, device: host, version: "14", mentions: [__tgt_target, __tgt_register_requires]}

- case: linking/without-offload-driver
  family: llvm
  device: host
  version: "14"
  axes: {linked_with: libraries}
  stage: run
  outcome: host-fallback
  cause: The link made no device image, so the runtime knows of no device.
  fix: *without-offload-driver-fix
  blame: user-mistake
  why: *without-offload-driver-why
  references: *without-offload-driver-see

- case: linking/without-offload-driver
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=19 <23"
  axes: {linked_with: libraries}
  stage: run
  signal: SIGSEGV
  cause: The link made no device image, and libomptarget is only started when one is registered.
  fix: *without-offload-driver-fix
  blame: user-mistake
  why: *without-offload-driver-why
  references: *without-offload-driver-see

- case: linking/openmp-plus-openacc
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {openmp_in: object}
  stage: link
  diagnostic: gcc-two-offload-models
  blame: compiler-bug
  why: >-
    Each file is valid and both flags are given, yet the link stops with a message that says
    otherwise.
  references:
    - https://github.com/gcc-mirror/gcc/blob/0199003d90ca69d67eed1ae4bc919cef3addad69/gcc/config/nvptx/mkoffload.cc

- case: linking/text-relocations
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {output: [pie, shared-library]}
  stage: link
  diagnostic: ld-text-relocations
  blame: compiler-bug
  why: GCC 12 puts addresses in a read-only section of its own making, which Debian's GCC 13.3 does not.
  references:
    - https://github.com/OpenACC/openacc-best-practices-guide/issues/17
    - https://github.com/gcc-mirror/gcc/blob/0013501e462bd362de50bbac71ea4c6c7528dc08/gcc/lto-wrapper.cc

- case: linking/nohost-routine
  family: gcc
  device: [nvptx, amdgcn]
  axes: {model: openacc, versions: device-only}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: halve
  cause: GCC also compiles the kernel for the host, and because of nohost the routine that it calls has no host version.
  fix: Take the nohost clause away.
  blame: user-mistake
  why: &nohost-routine-why >-
    A routine declared for the device alone has no version that the kernel's host copy could call.
  references:
    - https://github.com/gcc-mirror/gcc/blob/2aea19bdb12308aac1519ffc5ecc9d1ec24f9cc5/libgomp/testsuite/libgomp.oacc-c-c++-common/routine-nohost-2.c

- case: linking/nohost-routine
  family: llvm
  device: [host, nvptx, amdgcn]
  axes: {versions: device-only}
  stage: compile
  diagnostic: clang-nohost-on-host
  blame: user-mistake
  why: *nohost-routine-why
  references: *host-only-global-see

- case: linking/archive-listed-twice
  family: llvm
  device: host
  version: "14"
  axes: {listed: [twice, in-a-group]}
  stage: run
  signal: SIGSEGV
  cause: *archive-cause
  fix: *archive-fix
  blame: documented-limit
  why: *archive-why
  references: *library-see-2

- &listed-twice
  case: linking/archive-listed-twice
  family: llvm
  device: host
  version: ">=19 <23"
  axes: {listed: twice}
  stage: link
  diagnostic: ld-multiple-definition
  symbol: factor
  blame: compiler-bug
  why: Naming an archive again is normal, and the device link should take each member once.
  references:
    - https://github.com/llvm/llvm-project/issues/198017
- {<<: *listed-twice, device: amdgcn, version: "21"}
- {<<: *listed-twice, device: nvptx, version: "21", diagnostic: nvlink-multiple-definition}

- case: linking/unmarked-routine
  family: gcc
  device: nvptx
  axes: {definition: unmarked}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: halve
  fix: &unmarked-routine-fix Put the directive in a header that the definition's file includes too.
  blame: user-mistake
  why: &unmarked-routine-why >-
    A routine that a kernel of another file calls must be marked where it is defined.
  references: *host-only-global-see

- case: linking/unmarked-routine
  family: llvm
  device: nvptx
  axes: {definition: unmarked}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: halve
  fix: *unmarked-routine-fix
  blame: user-mistake
  why: *unmarked-routine-why
  references: *host-only-global-see

- case: linking/unmarked-routine
  family: [gcc, llvm]
  device: amdgcn
  axes: {definition: unmarked}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: halve
  fix: *unmarked-routine-fix
  blame: user-mistake
  why: *unmarked-routine-why
  references: *host-only-global-see

- case: linking/unmarked-routine
  family: llvm
  device: host
  version: "14"
  axes: {definition: unmarked}
  stage: load
  diagnostic: loader-undefined-symbol
  symbol: halve
  cause: The device image does not define halve, and clang 14 does not check that when it links.
  fix: *unmarked-routine-fix
  blame: user-mistake
  why: *unmarked-routine-why
  references: *host-only-global-see

- case: linking/unmarked-routine
  family: llvm
  device: host
  version: ">=19"
  axes: {definition: unmarked}
  stage: link
  diagnostic: ld-undefined-reference
  symbol: halve
  fix: *unmarked-routine-fix
  blame: user-mistake
  why: *unmarked-routine-why
  references: *host-only-global-see

- case: linking/partial-link
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {joined_by: compiler}
  stage: link
  diagnostic: ld-multiple-definition
  symbol: __OFFLOAD_TABLE__
  blame: compiler-bug
  why: &partial-link-why >-
    The compiler accepts -r with offload, and makes an object that its own final link cannot use.
  references:
    - https://github.com/gcc-mirror/gcc/blob/0013501e462bd362de50bbac71ea4c6c7528dc08/gcc/lto-wrapper.cc
    - https://github.com/gcc-mirror/gcc/blob/254a858ae7ae1400452f1c80125c80de0778bde5/libgcc/offloadstuff.c

- case: linking/partial-link
  family: llvm
  device: host
  version: "14"
  axes: {joined_by: compiler}
  stage: link
  diagnostic: ld-partial-and-shared
  blame: compiler-bug
  why: clang hands the host's -r on to a link that must make a shared object.
  searched: >-
    LinkerWrapper relocatable linking -r for offloading, partial link device image OpenMP; clang-offload-bundler
    OpenMP ld -r partial linking

- case: linking/partial-link
  family: llvm
  device: host
  version: "14"
  axes: {joined_by: ld}
  stage: link
  diagnostic: ld-unreadable-object
  blame: compiler-bug
  why: clang 14 reads the joined device sections of two objects as if they were one.
  searched: >-
    clang-offload-bundler OpenMP ld -r partial linking concatenated __CLANG_OFFLOAD_BUNDLE sections unbundle fails

- case: linking/partial-link
  family: llvm
  device: host
  version: ">=19 <23"
  axes: {joined_by: compiler}
  stage: load
  diagnostic: omptarget-image-needs-file
  blame: compiler-bug
  why: *partial-link-why
  references: &partial-link-see
    - https://github.com/llvm/llvm-project/pull/80066

- case: linking/partial-link
  family: llvm
  device: nvptx
  version: "19"
  axes: {joined_by: compiler}
  stage: link
  diagnostic: nvlink-undefined-reference
  symbol: [__kmpc_target_init, __kmpc_target_deinit]
  cause: &partial-link-cause >-
    A partial link leaves out the default libraries, including those that the device code needs.
  fix: &partial-link-fix Make the partial link with 'ld -r'.
  blame: compiler-bug
  why: &partial-link-why-2 >-
    clang's -r links the device image in full, but leaves out the runtime that every kernel needs.
  references: *partial-link-see

- case: linking/partial-link
  family: llvm
  device: nvptx
  version: "21"
  axes: {joined_by: compiler}
  stage: link
  diagnostic: nvlink-wrapper-file-type
  fix: *partial-link-fix
  blame: compiler-bug
  why: *partial-link-why
  references: [https://github.com/llvm/llvm-project/pull/80066]

- case: linking/partial-link
  family: llvm
  device: amdgcn
  version: "19"
  axes: {joined_by: compiler}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: [__kmpc_target_init, __kmpc_target_deinit]
  cause: *partial-link-cause
  fix: *partial-link-fix
  blame: compiler-bug
  why: *partial-link-why-2
  references: *partial-link-see

- case: linking/static-runtime
  family: llvm
  device: [host, nvptx, amdgcn]
  axes: {static: [program, runtime]}
  stage: link
  diagnostic: llvm-no-openmp-runtime
  mentions: -lomp
  cause: The runtime is installed, but only as shared libraries.
  fix: Link without -static and -static-openmp, and ship the libraries with the program.
  blame: user-mistake
  why: The link asks for archives that this LLVM does not come with.
  references:
    - https://github.com/llvm/llvm-project/blob/06072371c5745aec4d45479d68e51e6dbce9d9ef/openmp/README.rst

- case: linking/only-archives
  family: llvm
  device: host
  version: "14"
  axes: {given_as: [archive, whole-archive]}
  stage: load
  diagnostic: omptarget-no-entries-table
  cause: *archive-cause
  fix: *archive-fix
  blame: documented-limit
  why: *archive-why
  references: *library-see-2

- &only-archives
  case: linking/only-archives
  family: llvm
  device: host
  version: ">=19 <23"
  axes: {given_as: archive}
  stage: run
  signal: SIGSEGV
  cause: >-
    No object on the link line has device code, so clang takes none from the archive either, and libomptarget
    is never started.
  fix: Put the archive between -Wl,--whole-archive and -Wl,--no-whole-archive.
  blame: compiler-bug
  why: The link is given the offload flags and the archive, and makes no device image.
  references:
    - https://github.com/llvm/llvm-project/issues/147788
# LLVM 21 mended it for --offload-arch, which the host plugin does not use.
- {<<: *only-archives, device: [nvptx, amdgcn], version: "19"}

- case: linking/linker-script
  family: llvm
  device: host
  version: "14"
  axes: {given: by-script}
  stage: run
  signal: SIGSEGV
  cause: clang takes device code only from the objects that its command line names.
  fix: Name the object itself on the link line.
  blame: compiler-bug
  why: &linker-script-why >-
    The host's link follows the script, and the device code is lost without a word.
  references: &linker-script-see
    - https://github.com/llvm/llvm-project/blob/62d3d6a2562ffc8df93588c2b91d924c628449e1/clang/tools/clang-linker-wrapper/ClangLinkerWrapper.cpp

- case: linking/linker-script
  family: llvm
  device: host
  version: ">=19 <23"
  axes: {given: by-script}
  stage: load
  diagnostic: omptarget-kernel-not-in-image
  then: SIGSEGV
  # libomptarget 19 goes on to launch the kernel that it could not load, and asks for more memory than any machine has.
  or: [{diagnostic: omptarget-kernel-not-in-image, line: 'Failed to allocate from memory manager'}]
  blame: compiler-bug
  why: *linker-script-why
  references: *linker-script-see

- case: linking/linker-script
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {given: by-script}
  needs_device: true
  stage: load
  diagnostic: omptarget-kernel-not-in-image
  then: SIGSEGV
  # libomptarget 19 goes on to launch the kernel that it could not load.
  or: [{diagnostic: omptarget-kernel-not-in-image, line: 'out of memory|OUT_OF_RESOURCES|Failed to allocate from device'}]
  evidence: emulated
  blame: compiler-bug
  why: *linker-script-why
  references: *linker-script-see

- case: linking/as-needed
  family: llvm
  device: host
  version: "14"
  axes: {libraries: as-needed, calls: kernel-only}
  stage: run
  signal: SIGSEGV
  cause: The linker drops libomp. libomptarget imports its functions as weak symbols, so calls to them go to address 0.
  fix: Link with -Wl,--no-as-needed, or use a newer LLVM.
  blame: compiler-bug
  why: libomptarget 14 calls libomp without listing it as a library that it needs.
  references:
    - https://github.com/llvm/llvm-project/blob/04acf4f872d11d475b1f4b094b14220098e16a8f/openmp/libomptarget/src/private.h

- case: linking/hidden-variable
  family: llvm
  device: [host, nvptx, amdgcn]
  version: ">=19 <23"
  axes: {visibility: hidden}
  stage: compile
  diagnostic: clang-hidden-variable-update
  blame: compiler-bug
  why: OpenMP allows the update whatever the symbol's visibility, and clang 14 and GCC accept it.
  references:
    - https://github.com/llvm/llvm-project/blob/0f15fe0fcd5d90e3a76b6a2ec714630c4e7943ca/clang/test/OpenMP/target_update_messages.cpp

- case: linking/variable-in-two-images
  family: llvm
  device: host
  axes: {solver_in: shared}
  stage: run
  outcome: wrong-result
  cause: &variable-in-two-images-cause >-
    The variable has one copy on the host and two on the device, and an update changes only one of the two.
  fix: &variable-in-two-images-fix Link the variable, and every kernel that uses it, into one file.
  blame: user-mistake
  why: &variable-in-two-images-why >-
    The variable is defined twice in one process, and only the host's loader merges the two.
  references: *device-routine-see

- case: linking/variable-in-two-images
  family: llvm
  device: [nvptx, amdgcn]
  axes: {solver_in: shared}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: *variable-in-two-images-cause
  fix: *variable-in-two-images-fix
  blame: user-mistake
  why: *variable-in-two-images-why
  references: *device-routine-see

- &variable-in-two-images
  case: linking/variable-in-two-images
  family: gcc
  device: [nvptx, amdgcn]
  version: "<16"
  axes: {solver_in: shared}
  needs_device: true
  stage: load
  diagnostic: gomp-duplicate-address
  evidence: emulated
  fix: *variable-in-two-images-fix
  blame: user-mistake
  why: *variable-in-two-images-why
  references: &variable-in-two-images-see
    - https://github.com/gcc-mirror/gcc/blob/00513d11fb2b5a6b9a036ff3cb170e06e78ca18b/libgomp/target.c
    - https://github.com/gcc-mirror/gcc/blob/167637297f0dcd5bc22153f88b6273fb32487b0e/libgomp/splay-tree.c
- {<<: *variable-in-two-images, version: "16", then: hang}

- &code-folding
  case: linking/code-folding
  family: gcc
  device: [nvptx, amdgcn]
  version: "<16"
  axes: {folding: all}
  needs_device: true
  stage: load
  diagnostic: gomp-duplicate-address
  evidence: emulated
  fix: Link with --icf=safe.
  blame: user-mistake
  why: >-
    --icf=all also folds functions whose addresses must differ, which --icf=safe does not.
  references:
    - https://reviews.llvm.org/D47249
    - https://github.com/gcc-mirror/gcc/blob/167637297f0dcd5bc22153f88b6273fb32487b0e/libgomp/splay-tree.c
- {<<: *code-folding, version: "16", then: hang}

- case: linking/no-lto
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openmp, lto: "off"}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: &no-lto-cause -fno-lto turns off GCC's linker plugin, which is what starts the offload compiler.
  fix: &no-lto-fix Leave -fno-lto off the link line.
  blame: compiler-bug
  why: &no-lto-why >-
    GCC accepts -fno-lto with the offload flags, and drops the device code without a word.
  references: &no-lto-see
    - https://github.com/gcc-mirror/gcc/blob/0199003d90ca69d67eed1ae4bc919cef3addad69/gcc/gcc.cc
    - https://github.com/gcc-mirror/gcc/blob/0013501e462bd362de50bbac71ea4c6c7528dc08/gcc/lto-wrapper.cc

- case: linking/no-lto
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openacc, lto: "off"}
  needs_device: true
  stage: run
  diagnostic: gomp-function-not-mapped
  evidence: emulated
  cause: *no-lto-cause
  fix: *no-lto-fix
  blame: compiler-bug
  why: *no-lto-why
  references: *no-lto-see

- &device-only-member
  case: linking/device-only-member
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {model: openacc, link: archive}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: device_halve
  cause: &device-only-member-cause GCC takes device code only from those archive members that the host's link needs.
  fix: &device-only-member-fix Link with -Wl,--undefined=SYMBOL, or with the object itself.
  blame: compiler-bug
  why: &device-only-member-why >-
    The archive has the routine's device code, and the link does not look for it there.
  references: &device-only-member-see
    - https://inbox.sourceware.org/gcc-patches/3cdc56a8-62eb-d33c-3038-0af00d8a52ba@codesourcery.com/1-a.txt
    - https://github.com/rui314/mold/issues/1188
# From GCC 15 on, omp_is_initial_device is folded too, so OpenMP's host copy also drops the call.
- {<<: *device-only-member, version: ">=15 <17", axes: {model: openmp, link: archive}}

- &device-only-member-amd
  case: linking/device-only-member
  family: gcc
  device: amdgcn
  version: ">=12 <17"
  axes: {model: openacc, link: archive}
  stage: link
  diagnostic: lld-undefined-symbol
  symbol: device_halve
  cause: *device-only-member-cause
  fix: *device-only-member-fix
  blame: compiler-bug
  why: *device-only-member-why
  references: *device-only-member-see
- {<<: *device-only-member-amd, version: "16", axes: {model: openmp, link: archive}}

- case: linking/device-only-member
  family: llvm
  device: host
  version: "14"
  axes: {link: [archive, archive-forced]}
  stage: load
  diagnostic: loader-undefined-symbol
  symbol: device_halve
  cause: *archive-cause
  fix: *archive-fix
  blame: documented-limit
  why: *archive-why
  references: *library-see-2

- case: linking/device-variant
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <15"
  axes: {selector: device-kind, variant_in: other-file}
  stage: link
  diagnostic: gcc-internal-error
  cause: The offload compiler crashes as it chooses a variant that another file defines.
  fix: Define the variant in the caller's file, or select it with construct={target}.
  blame: compiler-bug
  why: A valid program crashes the compiler.
  searched: >-
    gcc bug declare variant device kind(nohost) offload lto1 internal compiler error variant in other translation
    unit

- case: linking/reopened-library
  family: llvm
  device: host
  version: "14"
  axes: {on_close: unloaded}
  stage: run
  outcome: wrong-result
  cause: >-
    The runtime keeps the closed library's mapping of the variable, so the update misses the new
    copy.
  fix: Link the library with -Wl,-z,nodelete, or use a newer LLVM.
  blame: compiler-bug
  why: A library that is opened again should get a device state as fresh as its host state.
  references:
    - https://github.com/llvm/llvm-project/blob/04a1049ff8f0a3b265c4af44456d98936989d10d/openmp/libomptarget/src/rtl.cpp

- case: linking/library
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13 <17"
  axes: {model: openmp, link: [shared, dlopen], linker: [bfd, gold]}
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
  references: *variable-in-two-images-see

- case: linking/reopened-library
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13 <17"
  axes: {on_close: unloaded}
  needs_device: true
  stage: load
  diagnostic: gomp-duplicate-address
  then: hang
  evidence: emulated
  cause: >-
    When the library is closed, libgomp leaves its variable with the device's settings mapped. It maps the
    next such variable to the same host address, and then hangs.
  fix: Link the library with -Wl,-z,nodelete, or use GCC 12.
  blame: compiler-bug
  why: A library may be closed and opened again.
  references: *variable-in-two-images-see

- case: linking/device-settings
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13 <17"
  axes: {link: shared, library_uses: [teams, omp-routine]}
  needs_device: true
  stage: load
  diagnostic: gomp-duplicate-address
  then: hang
  evidence: emulated
  cause: >-
    A device image that uses 'teams' or omp_is_initial_device gets its own __gomp_additional_icvs. libgomp
    maps the program's copy and the library's to one host address, and then hangs.
  fix: >-
    Link the library statically. For an NVIDIA GPU it is enough to use 'teams' and omp_is_initial_device in
    only one of the two, or to use GCC 12.
  blame: compiler-bug
  why: A program and its shared library may both have teams in their kernels.
  references: *variable-in-two-images-see

# The library's image is loaded first, and the program's then takes its place. A library that is opened after the
# program's last kernel works.
- &one-image
  case: linking/library
  family: gcc
  device: amdgcn
  version: ">=12 <17"
  axes: {model: openacc, link: shared, linker: [bfd, gold]}
  needs_device: true
  stage: run
  diagnostic: gomp-gcn-kernel-lost
  evidence: emulated
  blame: compiler-bug
  why: A program and its shared library may both have kernels, and GCC's plugin for NVIDIA's GPUs keeps both images.
  references: &one-image-see
    - https://github.com/gcc-mirror/gcc/blob/a6b26e5ea09779bf276dff52a6692f3bb655d230/libgomp/plugin/plugin-gcn.c
- {<<: *one-image, case: fortran/library-kernel, axes: {model: openacc, link: shared, linked_with: [bfd, gold]}}
- {<<: *one-image, case: linking/openmp-plus-openacc, axes: {openmp_in: shared}}
- {<<: *one-image, case: linking/device-settings, axes: {link: shared, library_uses: parallel-for}}
# From GCC 13 on, these stop earlier, at "Duplicate node". GCC 12 runs the lost kernel on the host.
- {<<: *one-image, version: "12", axes: {model: openmp, link: shared, linker: [bfd, gold]}}
- {<<: *one-image, version: "12", case: fortran/library-kernel, axes: {model: openmp, link: shared, linked_with: [bfd, gold]}}
- {<<: *one-image, version: "12", case: linking/device-settings, axes: {link: shared, library_uses: [teams, omp-routine]}}

- &both-images
  case: linking/library
  family: gcc
  device: nvptx
  axes: {link: shared, linker: [bfd, gold]}
  outcome: works
  evidence: emulated
  references: *one-image-see
- {<<: *both-images, case: fortran/library-kernel, axes: {link: shared, linked_with: [bfd, gold]}}
- {<<: *both-images, case: linking/openmp-plus-openacc, axes: {openmp_in: shared}}
- {<<: *both-images, case: linking/device-settings, axes: {link: shared}}

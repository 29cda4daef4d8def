# Entries with needs_device were not seen on a GPU, so they are marked as reported. Those for GCC
# are what the real libgomp does under a stand-in NVIDIA driver that runs no kernel.

- case: linking/library
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linker: lld, model: openacc}
  needs_device: true
  stage: run
  diagnostic: gomp-function-not-mapped
  evidence: reported
  cause: &lld-cause lld does not load GCC's linker plugin, which is what starts the offload compiler.
  fix: &lld-fix Link with ld.bfd or gold.
  blame: compiler-bug
  why: &lld-why >-
    GCC accepts -fuse-ld=lld with the offload flags, and drops the device code without a word.

- case: linking/library
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linker: lld, model: openmp}
  stage: run
  outcome: host-fallback
  evidence: reported
  cause: *lld-cause
  fix: *lld-fix
  blame: compiler-bug
  why: *lld-why

- case: linking/library
  family: llvm
  device: [host, nvptx, amdgcn]
  version: "14"
  axes: {link: static}
  stage: run
  signal: SIGSEGV
  cause: &archive-cause clang 14 leaves the device code in an archive out, and keeps its host entries.
  fix: &archive-fix Link the objects themselves, or use a newer clang.
  blame: compiler-bug
  why: &archive-why >-
    The archive's member was compiled for the device, and the link loses that part without a word.

- case: linking/gc-sections
  family: gcc
  device: [nvptx, amdgcn]
  axes: {sections: collected}
  needs_device: true
  stage: load
  diagnostic: gomp-tables-disagree
  evidence: reported
  cause: The linker drops the host's table of kernels, as no code refers to its entries.
  fix: Link without --gc-sections.
  blame: compiler-bug
  why: GCC emits a table that the runtime needs, without marking it as one to keep.

- case: linking/device-routine
  family: gcc
  device: nvptx
  axes: {link: shared}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: halve
  cause: &shared-cause Each shared library has a closed device image, which no other file can call into.
  fix: &shared-fix Put device routines in a static library.
  blame: user-mistake
  why: &shared-why >-
    The program counts on dynamic linking of device code, which none of these toolchains has.

- case: linking/device-routine
  family: llvm
  device: nvptx
  axes: {link: shared}
  stage: link
  diagnostic: nvlink-undefined-reference
  mentions: halve
  cause: *shared-cause
  fix: *shared-fix
  blame: user-mistake
  why: *shared-why

- case: linking/device-routine
  family: [gcc, llvm]
  device: amdgcn
  axes: {link: shared}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: halve
  cause: *shared-cause
  fix: *shared-fix
  blame: user-mistake
  why: *shared-why

- case: linking/device-routine
  family: llvm
  device: host
  version: "14"
  axes: {link: static}
  stage: load
  diagnostic: loader-undefined-symbol
  mentions: halve
  cause: *archive-cause
  fix: *archive-fix
  blame: compiler-bug
  why: *archive-why

- case: linking/host-only-global
  family: gcc
  device: nvptx
  axes: {defined_in: [host-archive, host-object]}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: table_size
  blame: user-mistake
  why: &host-only-why A variable that a kernel uses must be defined for the device too.

- case: linking/host-only-global
  family: llvm
  device: nvptx
  axes: {defined_in: [host-archive, host-object]}
  stage: link
  diagnostic: nvlink-undefined-reference
  mentions: table_size
  blame: user-mistake
  why: *host-only-why

- case: linking/host-only-global
  family: [gcc, llvm]
  device: amdgcn
  axes: {defined_in: [host-archive, host-object]}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: table_size
  blame: user-mistake
  why: *host-only-why

# clang 14 links the image with symbols missing, and takes no device code from archives.
- case: linking/host-only-global
  family: llvm
  device: host
  version: "14"
  axes: {defined_in: [host-archive, host-object], undefined: default}
  stage: load
  diagnostic: omptarget-no-entries-table
  cause: The device image has no table_size, and nothing checks that until the device loads it.
  fix: Link an object that was compiled with the offload flags. -Wl,-z,defs makes it a link error.
  blame: user-mistake
  why: *host-only-why

- case: linking/host-only-global
  family: llvm
  device: host
  version: "14"
  axes: {defined_in: device-archive, undefined: default}
  stage: load
  diagnostic: omptarget-no-entries-table
  cause: *archive-cause
  fix: *archive-fix
  blame: compiler-bug
  why: *archive-why

- case: linking/host-only-global
  family: llvm
  device: host
  version: "14"
  axes: {defined_in: [host-archive, host-object], undefined: z-defs}
  stage: link
  diagnostic: ld-undefined-reference
  mentions: table_size
  blame: user-mistake
  why: *host-only-why

- case: linking/host-only-global
  family: llvm
  device: host
  version: "14"
  axes: {defined_in: device-archive, undefined: z-defs}
  stage: link
  diagnostic: ld-undefined-reference
  mentions: table_size
  cause: *archive-cause
  fix: *archive-fix
  blame: compiler-bug
  why: *archive-why

# Later ones check the device link, and hand it the host's archives, which suit the host plugin.
- case: linking/host-only-global
  family: llvm
  device: host
  version: ">=19"
  axes: {defined_in: host-object, undefined: [default, z-defs]}
  stage: link
  diagnostic: ld-undefined-reference
  mentions: table_size
  blame: user-mistake
  why: *host-only-why

- case: linking/host-only-global
  family: llvm
  device: host
  version: ">=19"
  axes: {defined_in: host-object, undefined: z-undefs}
  stage: load
  diagnostic: omptarget-image-undefined-symbol
  mentions: table_size
  blame: user-mistake
  why: *host-only-why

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

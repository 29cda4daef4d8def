# Entries with needs_device were not seen on a GPU, so they are marked as reported. Those for GCC
# are what the real libgomp does under a stand-in NVIDIA driver that runs no kernel.

- case: fortran/library-kernel
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linked_with: [lld, no-image], model: openacc}
  needs_device: true
  stage: run
  diagnostic: gomp-function-not-mapped
  evidence: reported

- case: fortran/library-kernel
  family: gcc
  device: [nvptx, amdgcn]
  axes: {linked_with: [lld, no-image], model: openmp}
  stage: run
  outcome: host-fallback
  evidence: reported
  cause: The link made no device image for the kernel, and libgomp then runs it on the host.
  fix: Link with GCC's driver and the offload flags, with ld.bfd or gold.

- case: fortran/common-block
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <14"
  axes: {archive: plain}
  needs_device: true
  stage: load
  diagnostic: gomp-tables-disagree
  evidence: reported
  cause: >-
    The linker shows the member to GCC's plugin while it resolves the COMMON block, then leaves it
    out. Its kernel is in the device image and not in the host's table.
  fix: Give the archive with --whole-archive, or use GCC 14 with a recent ld.

- case: fortran/module-variable
  family: gcc
  device: [nvptx, amdgcn]
  axes: {variable: undeclared, model: openacc}
  stage: compile
  diagnostic: gcc-routine-needs-declare
  mentions: gain

- case: fortran/module-variable
  family: gcc
  device: [nvptx, amdgcn]
  axes: {variable: undeclared, model: openmp}
  stage: link
  diagnostic: gcc-variable-not-offloaded
  mentions: gain

- case: fortran/module-variable
  family: gcc
  device: nvptx
  axes: {variable: declared, link: shared}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  mentions: amplified
  cause: &cause Each shared library has a closed device image, which no other file can call into.
  fix: &fix Put modules with device routines or variables in a static library.

- case: fortran/module-variable
  family: gcc
  device: amdgcn
  axes: {variable: declared, link: shared}
  stage: link
  diagnostic: lld-undefined-symbol
  mentions: amplified
  cause: *cause
  fix: *fix

# No entry was seen on a GPU. The reported ones are for vendors' compilers, which no software device serves.

- case: mapping/extended-section
  family: llvm
  device: host
  axes: {entered: half}
  stage: run
  diagnostic: omptarget-map-extends
  blame: user-mistake
  why: &partly OpenMP and OpenACC forbid mapping a range of which only a part is present.
  references: &extended-section-see
    - https://github.com/llvm/llvm-project/blob/0edfe972ff4bb69798b2c142ca7e471cf234bbb7/offload/test/mapping/present/target_array_extension.c

- case: mapping/extended-section
  family: llvm
  device: [nvptx, amdgcn]
  axes: {entered: half}
  needs_device: true
  stage: run
  diagnostic: omptarget-map-extends
  evidence: emulated
  blame: user-mistake
  why: *partly
  references: *extended-section-see

- case: mapping/extended-section
  family: gcc
  device: [nvptx, amdgcn]
  axes: {entered: half}
  needs_device: true
  stage: run
  diagnostic: gomp-map-extends
  evidence: emulated
  blame: user-mistake
  why: *partly
  references: &extended-section-see-2
    - https://github.com/gcc-mirror/gcc/blob/00513d11fb2b5a6b9a036ff3cb170e06e78ca18b/libgomp/target.c

- case: mapping/struct-siblings
  family: llvm
  device: host
  axes: {members: one-first}
  stage: run
  diagnostic: omptarget-map-extends
  cause: &sibling >-
    One member of the struct is already on the device, and the memory allocated for it has no room for another
    member.
  fix: &together Map the whole struct, or all the members that kernels use, in one directive.
  blame: user-mistake
  why: &siblings Once a member of a struct is present, a construct may not map a sibling that is not.
  searched: &struct-siblings-searched >-
    "explicit extension not allowed: host address specified is" struct members mapped separately sibling; OpenMP
    specification map clause restrictions structure sibling

- case: mapping/struct-siblings
  family: llvm
  device: [nvptx, amdgcn]
  axes: {members: one-first}
  needs_device: true
  stage: run
  diagnostic: omptarget-map-extends
  evidence: emulated
  cause: *sibling
  fix: *together
  blame: user-mistake
  why: *siblings
  searched: *struct-siblings-searched

- case: mapping/struct-siblings
  family: gcc
  device: [nvptx, amdgcn]
  axes: {members: one-first}
  needs_device: true
  stage: run
  diagnostic: gomp-struct-siblings
  evidence: emulated
  blame: user-mistake
  why: *siblings
  references: *extended-section-see-2

- case: mapping/not-present
  family: llvm
  device: host
  version: ">=19"
  axes: {data: forgotten}
  stage: run
  diagnostic: omptarget-not-present
  blame: user-mistake
  why: &present The specifications make it an error to call data present that is not.
  references: &not-present-see
    - https://github.com/llvm/llvm-project/blob/0edfe972ff4bb69798b2c142ca7e471cf234bbb7/offload/test/mapping/present/target.c

- case: mapping/not-present
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19"
  axes: {data: forgotten}
  needs_device: true
  stage: run
  diagnostic: omptarget-not-present
  evidence: emulated
  blame: user-mistake
  why: *present
  references: *not-present-see

- case: mapping/not-present
  family: llvm
  version: "14"
  axes: {says: present}
  stage: compile
  diagnostic: clang-map-modifier
  blame: documented-limit
  why: The modifier is from OpenMP 5.1, and clang 14 follows 5.0 unless it is told otherwise.
  references:
    - https://github.com/llvm/llvm-project/blob/3a6ecd0290b9ccd07912939a24097bff91c4dc57/openmp/libomptarget/test/mapping/present/target.c

- case: mapping/not-present
  family: gcc
  device: [nvptx, amdgcn]
  axes: {model: openacc, data: forgotten}
  needs_device: true
  stage: run
  diagnostic: gomp-not-present
  evidence: emulated
  blame: user-mistake
  why: *present
  references: &not-present-see-2
    - https://github.com/gcc-mirror/gcc/blob/02250442a22b2310821214d5f2e2962d1b345a95/libgomp/testsuite/libgomp.c-c++-common/target-present-1.c
    - https://github.com/gcc-mirror/gcc/blob/38944ec2a6fa108d24e5cfbb24c52020f9aa3015/libgomp/testsuite/libgomp.oacc-c-c++-common/present-1.c

- case: mapping/not-present
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=14"
  axes: {model: openmp, data: forgotten}
  needs_device: true
  stage: run
  diagnostic: gomp-not-present
  evidence: emulated
  blame: user-mistake
  why: *present
  references: *not-present-see-2

- case: mapping/not-present
  family: gcc
  version: ">=12 <14"
  axes: {model: openmp, says: present}
  stage: compile
  diagnostic: gcc-map-modifier
  blame: documented-limit
  why: The modifier is from OpenMP 5.1, and these releases claim only 4.5 and parts of later versions.
  references:
    - https://github.com/gcc-mirror/gcc/blob/c63539ffe4c0e327337a1a51f638d9c8c958cb26/libgomp/doc/openmp-implementation-status/openmp-51.rst
    - https://gcc.gnu.org/wiki/openmp

- case: mapping/stale-global
  device: host
  axes: {sent_by: enter-data}
  stage: run
  outcome: wrong-result
  cause: &stale The global is on the device from the start, so 'enter data' copies nothing.
  fix: &update Send it with 'target update to' or 'acc update device'.
  blame: user-mistake
  why: &no-copy By the specifications, a map of data that is already present copies nothing.
  references: &stale-global-see
    - https://www.openmp.org/spec-html/5.0/openmpsu62.html
    - https://github.com/OpenACC/openacc-best-practices-guide/blob/013d3ff37a0d03d698a7bfc461110be3b467931f/05-Data-Locality.markdown

- &stale-global
  case: mapping/stale-global
  device: [nvptx, amdgcn]
  axes: {sent_by: enter-data}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: reported
  cause: *stale
  fix: *update
  blame: user-mistake
  why: *no-copy
  references: *stale-global-see
- {<<: *stale-global, family: [gcc, llvm], device: [nvptx, amdgcn], evidence: emulated}

- case: mapping/stale-global
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openacc, sent_by: update}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: GCC drops a declared global from 'acc update', and calls GOACC_update with no maps, as -fdump-tree-omplower shows.
  fix: Update a section of a pointer to the global, or call acc_update_device.
  blame: compiler-bug
  why: OpenACC's 'update device' copies any data that is present, and a declared global always is.
  searched: >-
    gcc OpenACC "acc update device" has no effect on global variable in "acc declare"; gcc OpenACC acc update of
    declare variable dropped bug

- case: mapping/unbalanced-exit
  device: host
  axes: {entries: "2"}
  stage: run
  outcome: wrong-result
  cause: &held >-
    The array was named in 'enter data' twice, so after one 'exit data' it is still mapped, and is not copied
    back.
  fix: &balance Give each 'enter data' its 'exit data', or fetch results with an update.
  blame: user-mistake
  why: &count By the specifications, data is copied back only as its reference count reaches zero.
  references: &unbalanced-exit-see
    - https://github.com/OpenMP/Examples/blob/01f7c26c37d8358145afbcefe07fece6142c069a/Chap_data_environment.tex
    - https://github.com/OpenACC/openacc-best-practices-guide/blob/013d3ff37a0d03d698a7bfc461110be3b467931f/05-Data-Locality.markdown

- &unbalanced-exit
  case: mapping/unbalanced-exit
  device: [nvptx, amdgcn]
  axes: {entries: "2"}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: reported
  cause: *held
  fix: *balance
  blame: user-mistake
  why: *count
  references: *unbalanced-exit-see
- {<<: *unbalanced-exit, family: [gcc, llvm], device: [nvptx, amdgcn], evidence: emulated}

# This one shows on the host too.
- case: mapping/scalar-result
  axes: {scalar: unnamed}
  stage: run
  outcome: wrong-result
  cause: The kernel wrote to its own copy of the scalar.
  fix: Name the scalar in map(tofrom:), copy or a reduction.
  blame: user-mistake
  why: In 'omp target' and 'acc parallel', a scalar that no clause names is firstprivate.
  references:
    - https://github.com/OpenMP/Examples/blob/01f7c26c37d8358145afbcefe07fece6142c069a/Chap_data_environment.tex

- case: mapping/requires-mismatch
  family: gcc
  version: "12"
  axes: {required_in: one}
  stage: compile
  diagnostic: gcc-requires-unimplemented
  blame: documented-limit
  why: GCC accepts every clause of 'requires' only from version 13.
  references:
    - https://gcc.gnu.org/pipermail/gcc-patches/2023-January/609955.html
    - https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/86

- case: mapping/requires-mismatch
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13"
  axes: {required_in: one}
  stage: link
  diagnostic: gcc-requires-differs
  blame: user-mistake
  why: &all-or-none OpenMP wants this requirement in all files with device code, or in none.
  references:
    - https://github.com/gcc-mirror/gcc/blob/57f0c9d6464c95807e836844f3013ed67948a16e/libgomp/testsuite/libgomp.c-c++-common/requires-2.c

# clang 19 and 22 let it pass.
- case: mapping/requires-mismatch
  family: llvm
  device: host
  version: "14"
  axes: {required_in: one}
  stage: load
  diagnostic: omptarget-requires-differs
  blame: user-mistake
  why: *all-or-none
  references:
    - https://github.com/llvm/llvm-project/blob/0edfe972ff4bb69798b2c142ca7e471cf234bbb7/offload/test/offloading/requires.c

- case: mapping/nested-mapper
  family: gcc
  version: ">=12 <16"
  axes: {mapped: [array, section]}
  stage: compile
  diagnostic: gcc-no-declare-mapper
  blame: documented-limit
  why: libgomp's manual lists 'declare mapper' as not implemented.
  references:
    - https://github.com/gcc-mirror/gcc/blob/3ed1b4ce7c9bdf8c777d12da0f5fe4cae8ba7c8e/libgomp/doc/openmp-implementation-status/openmp-50.rst

- case: mapping/nested-mapper
  family: gcc
  device: [nvptx, amdgcn]
  version: "16"
  axes: {mapped: [array, section]}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: GCC maps the whole array, and ignores the member's mapper, as -fdump-tree-omplower shows.
  fix: Name the members in the map clause.
  blame: documented-limit
  why: libgomp's manual claims only partial support for 'declare mapper', and its first patch left arrays of structs out.
  references:
    - https://gcc.gnu.org/pipermail/gcc-cvs/2025-December/446263.html
    - https://gcc.gnu.org/pipermail/gcc-patches/2022-March/591983.html

- case: mapping/nested-mapper
  family: llvm
  version: ">=14 <20"
  axes: {mapped: section}
  stage: compile
  diagnostic: llvm-crash
  cause: clang crashes on a section of structs that have a member with a mapper.
  fix: &by-hand Use clang 22, or name the members in the map clause.
  blame: compiler-bug
  why: The program is valid, and clang 22 builds it.
  references:
    - https://github.com/llvm/llvm-project/pull/101101

- case: mapping/nested-mapper
  family: llvm
  device: host
  version: ">=14 <20"
  axes: {mapped: array}
  stage: run
  outcome: wrong-result
  cause: &ignored clang ignores a member's mapper where a whole array is mapped.
  fix: *by-hand
  blame: compiler-bug
  why: &applies A default mapper applies to members too, as it does in clang 22.
  references: &nested-mapper-see
    - https://github.com/llvm/llvm-project/pull/142511

- case: mapping/nested-mapper
  family: llvm
  device: [nvptx, amdgcn]
  version: "19"
  axes: {mapped: array}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: *ignored
  fix: *by-hand
  blame: compiler-bug
  why: *applies
  references: *nested-mapper-see

- case: mapping/strided-update
  family: gcc
  version: ">=12 <17"
  axes: {section: [column, fortran-row]}
  stage: compile
  diagnostic: gcc-section-not-contiguous
  line: 'is not contiguous|must contain at least one .from. or .to. clause'
  blame: documented-limit
  why: libgomp's manual lists updates of sections with gaps as not implemented.
  references:
    - https://github.com/gcc-mirror/gcc/blob/00513d11fb2b5a6b9a036ff3cb170e06e78ca18b/libgomp/libgomp.texi

- case: mapping/strided-update
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {section: every-other-row}
  stage: run
  outcome: wrong-result
  cause: &stride The update copies the wrong elements, and not those that the strided section names.
  fix: &each-row Update each row by itself, or a contiguous range that covers them.
  blame: compiler-bug
  why: &valid The section is valid OpenMP 5.0, and clang accepts it without a warning.
  references: &strided-update-see
    - https://github.com/llvm/llvm-project/pull/156889
    - https://github.com/llvm/llvm-project/pull/144635

- case: mapping/strided-update
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {section: every-other-row}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: *stride
  fix: *each-row
  blame: compiler-bug
  why: *valid
  references: *strided-update-see

- case: mapping/pointer-before-struct
  family: llvm
  device: host
  version: "14"
  axes: {first: member}
  stage: run
  outcome: wrong-result
  cause: The struct's copy on the device keeps the host's address in its pointer.
  fix: Name the struct before its members, or use clang 19.
  blame: compiler-bug
  why: OpenMP maps a struct before the pointers in it, whatever the order of the clauses.
  references:
    - https://github.com/llvm/llvm-project/pull/72410

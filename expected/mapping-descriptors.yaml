# Fortran's allocatables, pointers and components. No entry was seen on a GPU.

- &attach-order
  case: mapping/attach-order
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {first: component}
  needs_device: true
  stage: run
  diagnostic: gomp-map-extends
  evidence: emulated
  cause: >-
    Mapping the component also mapped its descriptor, which is part of the parent, so the parent is already
    partly on the device.
  fix: Put the parent on the device first, and then its components.
  blame: user-mistake
  why: A component is attached to a parent that is already on the device.
  references:
    - https://forums.developer.nvidia.com/t/questions-about-shallow-and-deep-copy/134800
- <<: *attach-order
  family: llvm
  version: "21"
  diagnostic: omptarget-map-extends

- case: mapping/declared-allocatable
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openmp, sent_by: update}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: On the device, the array is still unallocated.
  fix: After ALLOCATE, send it with 'target enter data' and the 'always' modifier.
  blame: user-mistake
  why: >-
    'declare target' gives no room for what is allocated later, and an update of data that is not
    present does nothing.
  references:
    - https://github.com/OpenMP/Examples/blob/11f2efcccf5a1bd049f9c66c5c9b982c40d4a9bd/devices/target_fort_allocatable_array_mapping.tex

- case: mapping/declared-allocatable
  family: llvm
  device: [nvptx, amdgcn]
  version: "21"
  axes: {model: openmp, sent_by: update}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {reads_host_memory: true, outcome: works}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: The update copies only the array's descriptor, which holds the host's address.
  fix: After ALLOCATE, send it with 'target enter data' and the 'always' modifier.
  blame: user-mistake
  why: >-
    'declare target' gives no room for what is allocated later, so the kernel reads elements that
    were never mapped.
  references:
    - https://github.com/OpenMP/Examples/blob/11f2efcccf5a1bd049f9c66c5c9b982c40d4a9bd/devices/target_fort_allocatable_array_mapping.tex

- case: mapping/declared-allocatable
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openacc, sent_by: update}
  needs_device: true
  stage: run
  diagnostic: gomp-error
  mentions: "is not mapped"
  evidence: emulated
  cause: With gfortran, ALLOCATE does not allocate device memory for an array in 'declare create'.
  fix: Follow ALLOCATE with 'acc enter data', and use GCC 13 or later.
  blame: compiler-bug
  why: >-
    From OpenACC 2.5, ALLOCATE of a declared array allocates on the device too. GCC's own test of
    that is marked to fail.
  references:
    - https://github.com/gcc-mirror/gcc/blob/9fd571cbd993fb0c7496ba497775485c4619990d/libgomp/testsuite/libgomp.oacc-fortran/declare-allocatable-1.f90

- case: mapping/declared-allocatable
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {model: openacc, sent_by: enter-data}
  needs_device: true
  stage: run
  line: 'goacc_enter_data_internal: Assertion'
  signal: SIGABRT
  evidence: emulated
  cause: libgomp cannot handle 'enter data' of an array whose descriptor is already on the device through 'declare'.
  fix: Use GCC 13 or later.
  blame: compiler-bug
  why: The runtime fails an assertion on a directive that GCC 13's accepts.
  searched: >-
    GCC PR106643 gfortran OpenACC Allocate in module causes refcount error declare create
    allocatable

- case: mapping/component-bounds
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <14"
  axes: {map: alloc}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: gfortran allocates the component's descriptor on the device, and does not copy it.
  fix: Use GCC 14, or map the component with 'to'.
  blame: compiler-bug
  why: An array has its bounds on the device whatever the map's type, as it does in GCC 14.
  references:
    - https://git.ipfire.org/cgi-bin/gitweb.cgi?a=commit&h=9cb4ef1e56c7187e5a4ab0decf947f3b3df7402f&p=thirdparty%2Fgcc.git

- case: mapping/nested-components
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {named: in-full}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  pinned:
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  fix: &nested-components-fix Map and use the arrays through local pointers.
  blame: compiler-bug
  why: &nested-components-why The program is valid, and works with GCC 13 to 15.
  searched: &nested-components-searched >-
    gfortran 16 ICE segmentation fault gimplify target enter data map derived type array element
    pointer components regression PR120505

- case: mapping/nested-components
  family: gcc
  version: "16"
  axes: {named: in-full}
  stage: compile
  diagnostic: gcc-internal-error
  mentions: "Segmentation fault"
  fix: *nested-components-fix
  blame: compiler-bug
  why: *nested-components-why
  searched: *nested-components-searched

- case: mapping/element-components
  family: gcc
  device: [nvptx, amdgcn]
  version: "14"
  axes: {directives: one}
  needs_device: true
  stage: run
  diagnostic: gomp-array-elements-differ
  evidence: emulated
  blame: compiler-bug
  why: Both components belong to one element, and the program works with GCC 12, 13, 15 and 16.
  references:
    - https://git.ipfire.org/cgi-bin/gitweb.cgi?a=commit&h=05c2ad4a2e710494887bcfc334c978c04a6f7994&p=thirdparty%2Fgcc.git

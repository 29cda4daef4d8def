# Pointers in mapped data, and pointers that a kernel is given.
# No entry was seen on a GPU. Some GPUs can read the host's memory, so a kernel that follows a
# host's address need not fault.

- case: mapping/pointer-member
  device: [nvptx, amdgcn]
  axes: {copy: shallow}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {reads_host_memory: true, outcome: works}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: &pointer-member-cause >-
    The struct's copy on the device holds the host's address of the array.
  fix: &pointer-member-fix Map s.p[0:n] as well, with the struct or after it.
  blame: user-mistake
  why: &pointer-member-why >-
    A pointer in a mapped struct is translated only when its target is mapped through it.
  references: &pointer-member-references
    - https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/817
    - https://github.com/OpenMP/Examples/blob/03b9a00df9598a75f686d7e3fae655c5b0c5932f/devices/target_pointer_mapping.tex

- case: mapping/unmapped-pointer
  device: [nvptx, amdgcn]
  axes: {clause: none}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {reads_host_memory: true, version: ">=13", outcome: works}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: &unmapped-pointer-cause >-
    Nothing is mapped where the pointer points, so the kernel gets null or the host's address.
  fix: &unmapped-pointer-fix Give the length, as in map(p[0:n]).
  blame: user-mistake
  why: &unmapped-pointer-why >-
    A pointer that no clause names is looked up, and its target is never copied.
  references: &unmapped-pointer-references
    - https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/353
    - https://github.com/OpenMP/Examples/blob/03b9a00df9598a75f686d7e3fae655c5b0c5932f/devices/target_pointer_mapping.tex

- case: mapping/unmapped-pointer
  family: llvm
  device: host
  version: "14"
  axes: {clause: none}
  stage: run
  signal: SIGSEGV
  cause: *unmapped-pointer-cause
  fix: *unmapped-pointer-fix
  blame: user-mistake
  why: *unmapped-pointer-why
  references: *unmapped-pointer-references

- case: mapping/interior-section
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {kernel_names: nothing}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  or: [{outcome: wrong-result}]
  pinned:
    - {reads_host_memory: true, version: ">=13", outcome: wrong-result}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: >-
    The runtime translates a pointer only if it points into mapped memory, and this one points before the
    start of the mapped section.
  fix: Name the same section on the kernel, or map the array from its start.
  blame: compiler-bug
  why: >-
    OpenMP 5.1 matches a pointer that lies between a mapped section and its base, as clang 19 does.
  references:
    - https://github.com/llvm/llvm-project/issues/54899

- case: mapping/interior-section
  family: llvm
  device: host
  version: "14"
  axes: {kernel_names: nothing}
  stage: run
  signal: SIGSEGV
  cause: >-
    The runtime translates a pointer only if it points into mapped memory, and this one points before the
    start of the mapped section.
  fix: Name the same section on the kernel, or map the array from its start.
  blame: documented-limit
  why: The rule is from OpenMP 5.1, and clang 14 follows 5.0.
  references:
    - https://github.com/llvm/llvm-project/issues/54899

- case: mapping/two-halves
  device: [nvptx, amdgcn]
  axes: {model: openmp, entered: halves}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: &two-halves-cause >-
    The two halves are separate blocks on the device. The kernel gets the address of one block, and indexes
    past its end to reach the other half.
  fix: &two-halves-fix Map the array in one piece.
  blame: user-mistake
  why: &two-halves-why Sections that are mapped apart need not be neighbours on the device.
  references: &two-halves-references
    - https://github.com/ROCm/aomp/issues/177

- case: mapping/two-halves
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {model: openmp, entered: halves}
  stage: run
  outcome: wrong-result
  cause: *two-halves-cause
  fix: *two-halves-fix
  blame: user-mistake
  why: *two-halves-why
  references: *two-halves-references

- case: mapping/two-halves
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openacc, entered: halves}
  needs_device: true
  stage: run
  diagnostic: gomp-map-extends
  evidence: emulated
  fix: Map the array in one piece.
  blame: user-mistake
  why: Sections that are mapped apart need not be neighbours on the device.
  references:
    - https://github.com/ROCm/aomp/issues/177

- case: mapping/attached-copied-back
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {model: openacc, fetched: struct}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: The update has put a device address into the host's pointer.
  fix: Update the members that changed, or detach the pointer first.
  blame: user-mistake
  why: OpenACC copies a struct's bytes as they are, attached pointers included.
  references:
    - https://1library.net/article/c-classes-openacc-using-openacc-nvidia-hpc-compilers.yr23gg8j

- case: mapping/swapped-members
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {kernel_uses: members}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: &swapped-members-cause >-
    The host's swap does not reach the pointers in the device's copy of the struct.
  fix: &swapped-members-fix Copy the members to local pointers before each kernel, and use those.
  blame: user-mistake
  why: &swapped-members-why A pointer stays attached to its first target until it leaves the device.
  references: &swapped-members-references
    - https://github.com/OpenMP/Examples/blob/03b9a00df9598a75f686d7e3fae655c5b0c5932f/devices/target_pointer_mapping.tex

- case: mapping/swapped-members
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {kernel_uses: members}
  stage: run
  outcome: wrong-result
  cause: *swapped-members-cause
  fix: *swapped-members-fix
  blame: user-mistake
  why: *swapped-members-why
  references: *swapped-members-references

- case: mapping/swapped-members
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {kernel_uses: members}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: *swapped-members-cause
  fix: *swapped-members-fix
  blame: user-mistake
  why: *swapped-members-why
  references: *swapped-members-references

- case: mapping/global-pointer
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {sent: through-copy}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: &global-pointer-cause The array is on the device, but the device's copy of the global pointer is still null.
  fix: &global-pointer-fix Map an array section through the global pointer itself.
  blame: user-mistake
  why: &global-pointer-why >-
    A global pointer is attached only by a map that has that pointer as its base.
  references: &global-pointer-references
    - https://github.com/OpenMP/Examples/blob/03b9a00df9598a75f686d7e3fae655c5b0c5932f/devices/target_pointer_mapping.tex

- case: mapping/global-pointer
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {sent: through-copy}
  stage: run
  outcome: wrong-result
  cause: *global-pointer-cause
  fix: *global-pointer-fix
  blame: user-mistake
  why: *global-pointer-why
  references: *global-pointer-references

- case: mapping/global-pointer
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {sent: through-copy}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: *global-pointer-cause
  fix: *global-pointer-fix
  blame: user-mistake
  why: *global-pointer-why
  references: *global-pointer-references

- case: mapping/global-pointer
  device: [nvptx, amdgcn]
  axes: {sent: pointer-updated}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {reads_host_memory: true, outcome: works}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: The update has copied the host's address into the device's pointer.
  fix: Map an array section through the global pointer itself, and do not update the pointer.
  blame: user-mistake
  why: A global pointer is attached only by a map that has that pointer as its base.
  references:
    - https://github.com/OpenMP/Examples/blob/03b9a00df9598a75f686d7e3fae655c5b0c5932f/devices/target_pointer_mapping.tex

- case: mapping/chained-pointers
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {named: through-parent}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  or: [{outcome: wrong-result}]
  pinned:
    - {reads_host_memory: true, outcome: wrong-result}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: &chained-pointers-cause >-
    The compiler generates a wrong mapping for members that are reached through two pointers.
  fix: &chained-pointers-fix Map each inner struct whole, through a local pointer.
  blame: compiler-bug
  why: &chained-pointers-why The program is valid, and works with GCC 14 and clang 22.
  references: &chained-pointers-references
    - https://github.com/llvm/llvm-project/issues/141042

- case: mapping/chained-pointers
  family: llvm
  device: host
  version: ">=14 <22"
  axes: {named: through-parent}
  stage: run
  outcome: wrong-result
  cause: *chained-pointers-cause
  fix: *chained-pointers-fix
  blame: compiler-bug
  why: *chained-pointers-why
  references: *chained-pointers-references

- case: mapping/chained-pointers
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {named: through-parent}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  or: [{outcome: wrong-result}]
  pinned:
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: *chained-pointers-cause
  fix: *chained-pointers-fix
  blame: compiler-bug
  why: *chained-pointers-why
  references: *chained-pointers-references

- case: mapping/chained-pointers
  device: [nvptx, amdgcn]
  axes: {named: without-parent}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: &chained-pointers-cause-2 >-
    The outer struct is not on the device, so the kernel follows the host's pointers.
  fix: &chained-pointers-fix-2 Map the outer struct too.
  blame: user-mistake
  why: &chained-pointers-why-2 >-
    A map of a pointer's target does not map the pointers that lead to it.
  references: &chained-pointers-references-2
    - https://github.com/llvm/llvm-project/pull/153103

- case: mapping/chained-pointers
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {named: without-parent}
  stage: run
  outcome: wrong-result
  cause: *chained-pointers-cause-2
  fix: *chained-pointers-fix-2
  blame: user-mistake
  why: *chained-pointers-why-2
  references: *chained-pointers-references-2

- case: mapping/chained-pointers
  family: gcc
  version: "13"
  axes: {named: [through-parent, without-parent]}
  stage: compile
  diagnostic: gcc-internal-error
  mentions: "base pointer cycle detected"
  fix: Map each inner struct whole, through a local pointer.
  blame: compiler-bug
  why: The compiler crashes on a clause that GCC 14 accepts.
  searched: internal compiler error "base pointer cycle detected" OpenMP map GCC 13

- case: mapping/class-member
  device: [nvptx, amdgcn]
  axes: {kernel_names: nothing}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {reads_host_memory: true, outcome: works}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: >-
    GCC makes 'this' firstprivate, as -fdump-tree-omplower shows, so it is the host's address.
  fix: Add present(this[0:1]) to the kernel.
  blame: user-mistake
  why: >-
    A member function's kernel needs the object on the device, and OpenACC passes a pointer that no
    clause names by value.
  references:
    - https://github.com/OpenACC/openacc-best-practices-guide/blob/cb3e8d5188c398539bdabdebbb6e2f96ca6b1a9a/05-Data-Locality.markdown

- case: mapping/device-pointer-unnamed
  family: gcc
  device: [nvptx, amdgcn]
  version: "12"
  axes: {clause: none}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: &device-pointer-unnamed-cause >-
    The runtime treated a device address as a host address, found nothing mapped there, and passed the kernel
    a null pointer.
  fix: &device-pointer-unnamed-fix Name the pointer in is_device_ptr.
  blame: user-mistake
  why: &device-pointer-unnamed-why >-
    Until OpenMP 5.2, a pointer that matches no mapped data is null in the kernel.
  references: &device-pointer-unnamed-references
    - https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/789

- case: mapping/device-pointer-unnamed
  family: llvm
  device: host
  version: "14"
  axes: {clause: none}
  stage: run
  outcome: wrong-result
  cause: *device-pointer-unnamed-cause
  fix: *device-pointer-unnamed-fix
  blame: user-mistake
  why: *device-pointer-unnamed-why
  references: *device-pointer-unnamed-references

- case: mapping/translated-twice
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {caller_passes: device-address}
  needs_device: true
  stage: run
  diagnostic: gomp-error
  mentions: "use_device_ptr pointer wasn't mapped"
  evidence: emulated
  cause: libgomp ends the program when use_device_ptr is given a pointer to nothing that is mapped.
  fix: Apply use_device_ptr to a pointer only once, or check it with omp_target_is_present first.
  blame: compiler-bug
  why: From OpenMP 5.1, use_device_ptr keeps a pointer that already holds a device address.
  references:
    - https://www.openmp.org/spec-html/5.2/openmpsu42.html

- case: mapping/translated-twice
  family: llvm
  device: host
  version: ">=14 <22"
  axes: {caller_passes: device-address}
  stage: run
  outcome: wrong-result
  cause: &translated-twice-cause >-
    libomptarget sets the pointer to null when use_device_ptr finds nothing mapped at its address.
  fix: &translated-twice-fix Use clang 22, or apply use_device_ptr to a pointer only once.
  blame: compiler-bug
  why: &translated-twice-why >-
    From OpenMP 5.1, use_device_ptr keeps a pointer that already holds a device address.
  references: &translated-twice-references
    - https://github.com/llvm/llvm-project/pull/174659

- case: mapping/translated-twice
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {caller_passes: device-address}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: *translated-twice-cause
  fix: *translated-twice-fix
  blame: compiler-bug
  why: *translated-twice-why
  references: *translated-twice-references

- case: mapping/default-present-pointer
  device: [nvptx, amdgcn]
  axes: {pointer: by-default}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {reads_host_memory: true, outcome: wrong-result}
    - {device: nvptx, diagnostic: cuda-illegal-address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault}
  evidence: emulated
  cause: The kernel got the global pointer's value, which is the host's address of the array.
  fix: Name the section on the kernel's directive, as in present(field[0:n]).
  blame: user-mistake
  why: default(present) is for arrays and composite variables, and a pointer is neither.
  searched: >-
    OpenACC specification implicit data attributes pointer global variable default(present) pointer
    treated as zero-length array section firstprivate GCC

- case: mapping/device-address-on-host
  device: [nvptx, amdgcn]
  axes: {buffer: device-address}
  needs_device: true
  stage: run
  signal: SIGSEGV
  or: [{outcome: works}, {outcome: wrong-result}]
  pinned: [{signal: SIGSEGV}]
  evidence: emulated
  cause: Host code read through a device address. Only some machines let the host reach the GPU's memory.
  fix: Update the host's copy and pass that, or use a library that is built for device buffers.
  blame: user-mistake
  why: use_device_ptr and host_data give an address that the host need not be able to use.
  references: [https://github.com/NVIDIA/multi-gpu-programming-models/issues/13]

- &rows-of-pointers
  case: mapping/rows-of-pointers
  family: gcc
  version: ">=12 <17"
  axes: {model: openmp, matrix: row-pointers}
  stage: compile
  diagnostic: gcc-section-not-contiguous
  cause: The rows are separate blocks, and one array section cannot name them all.
  fix: Keep the matrix in one block, or map the pointers and then each row in a loop.
  blame: user-mistake
  why: An OpenMP map clause takes only contiguous storage.
  searched: >-
    OpenMP target map std::vector or 2D array of pointers "array section does not specify contiguous
    storage" how to map
- <<: *rows-of-pointers
  family: llvm
  version: ">=14 <23"
  diagnostic: compile-error
  mentions: array section does not specify contiguous storage
- <<: *rows-of-pointers
  axes: {model: openacc, matrix: row-pointers}
  blame: documented-limit
  why: OpenACC has a form for arrays of pointers, which GCC rejects with a clear message.

# Reductions and atomics. No entry was seen on a GPU.

- &split-construct
  case: reductions/split-construct
  family: gcc
  version: ">=12 <17"
  axes: {sum: unnamed}
  stage: run
  outcome: wrong-result
  cause: The 'target' directive does not name the sum, so the kernel has a private copy.
  fix: >-
    Add map(tofrom: sum), or join 'target' and 'teams' in one directive.
  blame: user-mistake
  why: A scalar is firstprivate on 'target', unless a reduction on the same directive names it.
  references: [https://github.com/OpenMP/Examples/pull/17]
- {<<: *split-construct, family: llvm, version: ">=14 <23"}

- &inside-data-region
  case: reductions/inside-data-region
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {sum: left}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: The sum was already on the device, so the reduction left the host's copy as it was.
  fix: Update the host after the kernel, or take the variable out of the data region.
  blame: user-mistake
  why: By the specifications, a map of data that is already present copies nothing.
  references: [https://github.com/omni-compiler/omni-compiler/issues/97]
- {<<: *inside-data-region, family: llvm, device: host, version: ">=14 <23", evidence: observed}
- {<<: *inside-data-region, family: llvm, device: [nvptx, amdgcn], version: ">=19 <22", evidence: emulated}

- &two-variables
  case: reductions/two-variables
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {sums: two}
  stage: link
  diagnostic: nvptx-unresolved-symbol
  symbol: __atomic_compare_exchange_16
  cause: libgomp merges the two sums under a lock, and the object file that has the lock also calls libatomic.
  fix: Link with -foffload-options=nvptx-none=-latomic.
  blame: compiler-bug
  why: The program has only int sums, and no 16-byte atomic. It is libgomp that needs the library.
  references:
    - https://github.com/lanl/bml/issues/627
    - https://github.com/gcc-mirror/gcc/blob/9cd320ea6572c577cdf17ce1f9ea5230b166af6d/libgomp/config/nvptx/atomic.c
- {<<: *two-variables, case: reductions/array-section, axes: {model: openmp, bins: [constant-length,
   variable-length]}}

- case: reductions/array-section
  family: gcc
  version: ">=12 <17"
  axes: {model: openacc, bins: constant-length}
  stage: compile
  diagnostic: gcc-internal-error
  mentions: Segmentation fault
  cause: GCC has no OpenACC reductions over arrays, and crashes on one.
  fix: Use atomic updates, or a scalar for each element.
  blame: compiler-bug
  why: A compiler that lacks a feature must say so, and not crash.
  searched: GCC OpenACC array reduction ICE segmentation fault subarray

- case: reductions/array-section
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {model: openmp, bins: variable-length}
  stage: compile
  diagnostic: compile-error
  mentions: requires a variable length array
  cause: clang cannot make a GPU thread's copy of a section whose length is not a constant.
  fix: Give the section a constant length, or use atomic updates.
  blame: compiler-bug
  why: OpenMP allows the section, and the host compiles it.
  references: [https://github.com/llvm/llvm-project/issues/65138]

- case: reductions/array-section
  family: llvm
  device: amdgcn
  version: ">=19 <22"
  axes: {model: openmp, bins: variable-length}
  stage: compile
  diagnostic: llvm-crash
  cause: clang cannot make a GPU thread's copy of a section whose length is not a constant.
  fix: Give the section a constant length, or use atomic updates.
  blame: compiler-bug
  why: A valid program crashes the compiler.
  references: [https://github.com/llvm/llvm-project/issues/65138]

- case: reductions/inner-loop
  device: nvptx
  axes: {clause: left-out}
  needs_device: true
  stage: run
  outcome: undefined
  pinned:
    - {outcome: wrong-result}
  evidence: emulated
  cause: Each vector lane adds to its own copy of the scalar, and only one lane's share is kept.
  fix: Put the reduction clause on every parallel loop that adds to the scalar.
  blame: user-mistake
  why: Without the clause the iterations are not independent, as the directive claims.
  references: [https://stackoverflow.org.cn/questions/33759802]

- case: reductions/scan
  family: llvm
  device: host
  version: "14"
  axes: {loop: scan}
  stage: run
  outcome: wrong-result
  cause: clang 14 does not store the total in the variable after a scan.
  fix: Take the last element of the running sums, or use a newer clang.
  blame: compiler-bug
  why: The variable must hold the total afterwards, as it does with later releases.
  references: [https://github.com/llvm/llvm-project/issues/53344]

- case: reductions/target-task
  family: llvm
  version: "14"
  axes: {task: target-itself}
  stage: compile
  diagnostic: compile-error
  mentions: unexpected OpenMP clause
  cause: clang 14 does not take 'in_reduction' on 'target'.
  fix: Put the kernel inside a task that has the clause.
  blame: documented-limit
  why: clang 14 implements only a part of OpenMP 5.0.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/294]

- case: atomics/private-variable
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {counter: private}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  pinned:
    - {diagnostic: gomp-error, mentions: operation not supported on global/shared address space}
  evidence: emulated
  cause: An atomic instruction was given an address in the thread's local memory.
  fix: Update private variables without an atomic.
  blame: compiler-bug
  why: >-
    OpenACC allows it. The fix of GCC's bug 83812 handles a local that the compiler can see, and left
    over one that is reached through a pointer.
  references: [https://github.com/gcc-mirror/gcc/blob/1467100fc72562a59f70cdd4e05f6c810d1fadcc/libgomp/testsuite/libgomp.oacc-c-c++-common/private-atomic-1.c]

- case: atomics/private-variable
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {counter: private}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  pinned:
    - {diagnostic: kernel-fault, mentions: operation not supported on global/shared address space}
  evidence: emulated
  cause: An atomic instruction was given an address in the thread's local memory.
  fix: Update private variables without an atomic.
  blame: compiler-bug
  why: OpenMP allows it, and PTX allows an atomic only on global and shared memory.
  references: [https://github.com/rust-lang/rust/issues/146686]

# GCC keeps its stacks in global memory. LLVM counts on 32-bit atomics working on a stack.
- case: atomics/private-variable
  family: [gcc, llvm]
  device: amdgcn
  axes: {counter: private}
  outcome: works
  evidence: emulated
  references: [https://github.com/llvm/llvm-project/pull/109407]

- case: atomics/memory-order
  family: llvm
  device: nvptx
  version: "19"
  axes: {order: seq-cst}
  stage: link
  diagnostic: llvm-cannot-select
  mentions: AtomicStore
  cause: LLVM 19's back end for NVIDIA has no sequentially consistent atomic store.
  fix: Use clang 21, or a relaxed atomic if the order does not matter.
  blame: compiler-bug
  why: A valid program stops LLVM's back end.
  references:
    - https://github.com/llvm/llvm-project/issues/94024
    - https://github.com/llvm/llvm-project/issues/54854

- case: reductions/debug-info
  family: llvm
  device: amdgcn
  version: "21"
  axes: {debug: with}
  stage: link
  diagnostic: llvm-misplaced-debug-location
  blame: compiler-bug
  why: The program is valid, and links without -g.
  references: [https://github.com/llvm/llvm-project/issues/215297]

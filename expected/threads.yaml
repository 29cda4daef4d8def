# Tasks, host threads and child processes. No entry was seen on a GPU.

- &missing-taskwait
  case: async/missing-taskwait
  family: gcc
  version: ">=12 <17"
  axes: {read: before-wait}
  stage: run
  outcome: wrong-result
  cause: The host read the variable before the 'nowait' kernel had run.
  fix: Put 'taskwait' before the read.
  blame: user-mistake
  why: A 'nowait' kernel may run at any time up to the next wait.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/219]
- {<<: *missing-taskwait, family: llvm, version: ">=14 <23"}

# libgomp ignores 'nowait' where the plugin cannot launch asynchronously: see clear_unsupported_flags.
- case: async/missing-taskwait
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {read: before-wait}
  needs_device: true
  outcome: works
  evidence: emulated
  references: [https://github.com/gcc-mirror/gcc/blob/00513d11fb2b5a6b9a036ff3cb170e06e78ca18b/libgomp/target.c]

- case: async/thread-limit
  family: llvm
  version: ">=14 <23"
  axes: {limit: "2"}
  stage: run
  outcome: timeout
  cause: libomp waits for eight helper threads to start, and the limit allows two.
  fix: Set LIBOMP_USE_HIDDEN_HELPER_TASK=0, or unset OMP_THREAD_LIMIT.
  blame: compiler-bug
  why: A valid program, under a valid setting, never ends.
  searched: target nowait hangs hidden helper threads OMP_THREAD_LIMIT libomp

- case: async/fork-after-nowait
  family: llvm
  device: host
  version: ">=14 <23"
  axes: {first_kernel: nowait}
  stage: run
  signal: SIGSEGV
  cause: libomp crashes when a forked child creates a 'nowait' task, if the parent had started the helper threads.
  fix: Set LIBOMP_USE_HIDDEN_HELPER_TASK=0, or fork before the first such task.
  blame: compiler-bug
  why: libomp starts afresh in a child, and the same child works if the parent had no such task.
  searched: libomp fork child hidden helper threads target nowait atfork

- case: threads/fork
  family: gcc
  device: nvptx
  version: ">=12 <17"
  axes: {counted: in-parent}
  needs_device: true
  stage: load
  diagnostic: gomp-cuda-init-failed
  mentions: initialization error
  evidence: emulated
  cause: The parent had started NVIDIA's driver before it forked.
  fix: Fork before the first OpenMP call that concerns devices, or have the child process call exec before it offloads.
  blame: user-mistake
  why: CUDA does not support a fork after cuInit. The software device follows that rule.
  references:
    - https://github.com/inducer/pycuda/issues/137
    - https://github.com/triton-lang/triton/pull/10443

- case: threads/fork
  family: llvm
  device: nvptx
  version: ">=19 <22"
  axes: {counted: [in-child, in-parent]}
  needs_device: true
  stage: run
  diagnostic: omptarget-error
  mentions: initialization error
  evidence: emulated
  cause: libomptarget starts NVIDIA's driver before main, so every fork comes after that.
  fix: Have the child process call exec before it offloads.
  blame: user-mistake
  why: CUDA does not support a fork after cuInit. The software device follows that rule.
  references:
    - https://github.com/inducer/pycuda/issues/137
    - https://github.com/triton-lang/triton/pull/10443

- &shared-array
  case: threads/shared-array
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {maps: whole-array}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: Another thread still had the array mapped, so nothing was copied back.
  fix: Let each thread map only its own part, or map the array once outside the parallel region and update.
  blame: user-mistake
  why: All host threads share one count of references for each mapping.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/issues/97]
- {<<: *shared-array, family: llvm, device: host, version: ">=14 <23", evidence: observed}
- {<<: *shared-array, family: llvm, device: [nvptx, amdgcn], version: ">=19 <22", evidence: emulated}

- case: threads/reduction-per-thread
  family: llvm
  device: host
  version: "14"
  axes: {caller: parallel}
  stage: run
  outcome: wrong-result
  cause: On the host plugin of LLVM 14, one thread's kernel does not run its loop.
  fix: Use a newer LLVM, or start kernels with teams from outside parallel regions.
  blame: compiler-bug
  why: The program is valid, and later releases run it rightly.
  references: [https://github.com/llvm/llvm-project/issues/70744]

- &default-device
  case: threads/default-device
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {chosen_in: main}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: The new thread used device 0, and the data was on device 1.
  fix: Call omp_set_default_device in each thread, or set OMP_DEFAULT_DEVICE.
  blame: user-mistake
  why: Only tasks that OpenMP creates inherit the default device.
  references: [https://www.openmp.org/spec-html/5.1/openmpsu34.html]
- {<<: *default-device, family: llvm, device: [nvptx, amdgcn], version: ">=19 <22", evidence: emulated}
- {<<: *default-device, family: llvm, device: host, version: ">=14 <23", evidence: observed}

- case: threads/repeated-parallel
  family: gcc
  device: amdgcn
  version: ">=12 <17"
  axes: {regions: many}
  needs_device: true
  stage: run
  diagnostic: gomp-gcn-idle-thread-aborts
  evidence: emulated
  blame: compiler-bug
  why: The program is valid. libgomp never resets its count of the times that a thread woke with no work.
  references: &repeated-parallel-see
    - https://github.com/gcc-mirror/gcc/blob/5c14e5f9c7262336bf11dfede6277dd727b83010/libgomp/config/gcn/team.c

- case: threads/repeated-parallel
  family: gcc
  device: nvptx
  axes: {regions: many}
  outcome: works
  evidence: emulated
  references: *repeated-parallel-see

# A GPU has no guard between two threads' stacks, so there the overrun is likely to give a wrong result.
- case: threads/large-local-array
  family: gcc
  device: amdgcn
  version: ">=12 <17"
  axes: {array: large, stack: default}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  or: [{outcome: wrong-result}]
  pinned:
    - {version: "12", diagnostic: amdgpu-memory-fault, line: "offset 32768 of the thread's stack in count_own"}
    - {diagnostic: amdgpu-memory-fault, line: stack overflow in count_own}
  evidence: emulated
  cause: GCC gives each thread on an AMD GPU a stack of 32 KB, and a larger frame runs into the next thread's.
  fix: >-
    Set GCN_STACK_SIZE to the bytes that a thread needs, which needs GCC 13 or later, or keep large arrays off
    the stack.
  blame: documented-limit
  why: The stack has a fixed size that the user can raise, though nothing warns of a frame that cannot fit.
  references:
    - https://github.com/gcc-mirror/gcc/blob/a6b26e5ea09779bf276dff52a6692f3bb655d230/libgomp/plugin/plugin-gcn.c

# This is a race, so a GPU may win it. Both software devices lose it, the AMD one in the order that the case sets.
- case: threads/dynamic-schedule
  family: llvm
  device: [nvptx, amdgcn]
  version: ">=19 <22"
  axes: {schedule: dynamic}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  or: [{outcome: works}]
  pinned:
    - {device: nvptx, diagnostic: cuda-illegal-address, line: read of 8 bytes at a null address}
    - {device: amdgcn, diagnostic: amdgpu-memory-fault, line: read of 8 bytes at a null address}
  evidence: emulated
  cause: >-
    At the end of the loop, the device runtime's first thread clears a pointer to a table that other
    wavefronts still have to read.
  fix: Use a static schedule in kernels.
  blame: compiler-bug
  why: The program is valid. In popDST, no barrier parts the other threads' read of ThreadDST from the first thread's write.
  references:
    - https://github.com/llvm/llvm-project/blob/03b95388346d8c63eb9b06830321f5ad455c10bc/offload/DeviceRTL/src/Workshare.cpp

- case: threads/fewer-than-asked
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=12 <17"
  axes: {stride: asked-for}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: >-
    GCC uses a whole warp for each thread, so a team gets far fewer than the 64 threads that were asked for,
    and most of the work is not done.
  fix: Divide the work by omp_get_num_threads(), or with a 'for' directive.
  blame: user-mistake
  why: OpenMP may give a region fewer threads than num_threads asks for.
  references: [https://github.com/OpenMP-Validation-and-Verification/OpenMP_VV/pull/785]

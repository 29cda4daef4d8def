# Unified shared memory. No entry was seen on a GPU.

- &unimplemented
  case: unified/host-pointer
  family: gcc
  version: "12"
  axes: {memory: [heap, stack]}
  stage: compile
  diagnostic: gcc-requires-unimplemented
  blame: documented-limit
  why: GCC accepts every clause of 'requires' only from version 13.
  references: [https://gcc.gnu.org/pipermail/gcc-patches/2023-January/609955.html]
- {<<: *unimplemented, case: unified/declared-global, axes: {global: [link, to]}}

- &not-offered
  case: unified/host-pointer
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=13 <15"
  axes: {memory: [heap, stack]}
  stage: run
  outcome: host-fallback
  evidence: emulated
  cause: Before GCC 15, no GPU plugin supports unified shared memory, so libgomp does not use the GPU.
  fix: Use GCC 15 or later, on a GPU that can read the host's memory.
  blame: documented-limit
  why: libgomp uses only the devices that meet every requirement.
  references: [https://gcc.gnu.org/onlinedocs/libgomp/nvptx.html]
- {<<: *not-offered, case: unified/declared-global, axes: {global: [link, to]}}

- &no-access
  <<: *not-offered
  version: ">=15"
  reads_host_memory: false
  cause: This GPU cannot read the host's memory, so libgomp does not use it.
  fix: Use NVIDIA's open kernel module, which has HMM, or set HSA_XNACK=1 for an AMD GPU that has XNACK.
- {<<: *no-access, case: unified/declared-global, axes: {global: [link, to]}}

- case: unified/declared-global
  family: gcc
  device: [nvptx, amdgcn]
  version: ">=15"
  reads_host_memory: true
  axes: {global: to}
  needs_device: true
  stage: run
  outcome: wrong-result
  evidence: emulated
  cause: The device keeps its own copy of a 'declare target' variable, although memory is unified.
  fix: Declare the variable with 'declare target link'.
  blame: user-mistake
  why: The requirement makes the host's addresses usable, and does not forbid a copy on the device.
  searched: libgomp requires unified_shared_memory declare target enter link global variable separate copy

# libomptarget keeps the device whatever it can read, and passes the host's addresses on.
- &passed-on
  case: unified/host-pointer
  family: llvm
  device: [nvptx, amdgcn]
  reads_host_memory: false
  axes: {memory: [heap, stack]}
  needs_device: true
  stage: run
  diagnostic: kernel-fault
  evidence: emulated
  cause: This GPU cannot read the host's memory, and the runtime maps nothing.
  fix: Use NVIDIA's open kernel module, which has HMM, or set HSA_XNACK=1 for an AMD GPU that has XNACK.
  blame: compiler-bug
  why: A device that cannot meet a requirement should be left out, or refused with a message.
  references: [https://github.com/llvm/llvm-project/issues/127334]
- {<<: *passed-on, case: unified/declared-global, axes: {global: [link, to]}}

- case: unified/declared-global
  family: llvm
  device: host
  version: "14"
  axes: {global: [link, to]}
  stage: run
  signal: SIGSEGV
  cause: >-
    The host's table of offload entries has one for the pointer to the variable, and the device's table lacks it. The
    plugin then calls address 0 in place of the kernel.
  fix: Use a newer clang, or drop the requirement and copy the variable with 'target update'.
  blame: compiler-bug
  why: The program conforms, and the compiler writes two tables that do not agree.
  searched: libomptarget x86_64 host offload unified_shared_memory declare target link _decl_tgt_ref_ptr null segfault

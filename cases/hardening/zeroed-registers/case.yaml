title: clang rejects a hardening flag for the host because the device does not support it
model: openmp
requires: {family: llvm, version: ">=15"}
axes:
  zero:
    none: []
    used: -fzero-call-used-regs=used-gpr
    host-only: -Xarch_host -fzero-call-used-regs=used-gpr
build:
  - program: app
    sources: [main.c]
    compile_flags: [$zero]

title: clang refuses a host hardening flag on the device's behalf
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

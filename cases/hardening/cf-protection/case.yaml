title: x86's control-flow protection flag also reaches the device's compiler
model: openmp
tags: [smoke]
requires: {host: x86_64}
axes:
  protection:
    none: -fcf-protection=none
    full: -fcf-protection=full
    off-on-device:
      value: -fcf-protection=full -foffload-options=-fcf-protection=none
      requires: {family: gcc}
    host-only:
      value: -Xarch_host -fcf-protection=full
      requires: {family: llvm}
build:
  - program: app
    sources: [main.c]
    flags: [$protection]
references:
  - https://github.com/icl-utk-edu/slate/issues/171

title: Offload is switched off while a default device is still named
model: openmp
references: [https://github.com/llvm/llvm-project/pull/171789]
requires: {device: host}
axes:
  offload: {default: [], disabled: disabled}
  number: {unset: [], "2": "2"}
build:
  - program: app
    sources: [main.c]
run:
  env: {OMP_DEFAULT_DEVICE: $number, OMP_TARGET_OFFLOAD: $offload}

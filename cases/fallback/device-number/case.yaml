title: The default device has a number that the node does not have
model: openmp
axes:
  number: {unset: [], "99": "99"}
  offload: {default: [], mandatory: mandatory}
exclude:
  - {number: unset, offload: mandatory}
build:
  - program: app
    sources: [main.c]
run:
  env: {OMP_DEFAULT_DEVICE: $number, OMP_TARGET_OFFLOAD: $offload}

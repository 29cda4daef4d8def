title: A program with no device image allocates on the GPU, and its kernel runs on the host
model: openmp
requires: {family: gcc, device: nvptx}
axes:
  image: {built: [], none: -foffload=disable}
  offload: {default: [], disabled: disabled}
exclude:
  - {image: built, offload: disabled}
build:
  - program: app
    sources: [main.c]
    flags: [$image]
run:
  env: {OMP_TARGET_OFFLOAD: $offload}

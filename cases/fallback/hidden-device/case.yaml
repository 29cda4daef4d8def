title: The job sees no GPU, and offload is declared mandatory
model: openmp
tags: [smoke]
requires: {device: [nvptx, amdgcn]}
# Naming only a GPU that does not exist hides them all.
axes:
  gpu: {visible: [], hidden: "99"}
  offload: {default: [], mandatory: mandatory}
exclude:
  # With no GPU on the node this is the same as hidden, and with one it is the control.
  - {gpu: visible, offload: mandatory}
build:
  - program: app
    sources: [main.c]
run:
  env: {CUDA_VISIBLE_DEVICES: $gpu, ROCR_VISIBLE_DEVICES: $gpu, OMP_TARGET_OFFLOAD: $offload}

# A module such as craype-accel-amd-gfx90a picks the GPU.
extends: cray-nvptx
device: amdgcn
needs_env: {CRAY_ACCEL_TARGET: amd*}

title: ACC_DEVICE_TYPE names a kind of device that the runtime does not have
model: openacc
requires: {family: gcc}
axes:
  type:
    unset: []
    gpu: gpu
    host: host
build:
  - program: app
    sources: [main.c]
run:
  env: {ACC_DEVICE_TYPE: $type}

extends: clang-19-host
device: amdgcn
models:
  openmp: [-fopenmp]
variables:
  allow_undefined_on_device: null
setup:
  flags: [--sysroot=$root, --rocm-device-lib-path=$root/usr/lib/x86_64-linux-gnu/amdgcn/bitcode]

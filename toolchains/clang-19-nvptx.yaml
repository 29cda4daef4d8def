extends: clang-19-host
device: nvptx
models:
  # libomptarget 19 crashes on CUDA 13's cubins, so CUDA 12 is used where set-up has brought it.
  openmp: [-fopenmp, -foffload-lto, "--cuda-path=${cuda-12}"]
path: ["${cuda-12}/bin", $prefix/bin]
variables:
  allow_undefined_on_device: null
runtimes: [cuda-12, libomp-6, libomp-11, libomp-14, libomp-20, libgomp-12, glibc-2.28]

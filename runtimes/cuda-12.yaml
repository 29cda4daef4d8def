title: the tools of CUDA 12.6
setup:
  conda:
    - cuda-nvcc-tools=12.6
    - cuda-nvvm-tools=12.6
    - cuda-cudart-dev_linux-64=12.6
    - cuda-driver-dev_linux-64=12.6
  links:
    include: targets/x86_64-linux/include

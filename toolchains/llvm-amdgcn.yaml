extends: llvm-nvptx
device: amdgcn

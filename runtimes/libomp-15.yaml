title: libomp 15
setup:
  debian: bookworm
  packages: [libomp5-15]
  links:
    alone/lib/libomp.so: usr/lib/llvm-15/lib/libomp.so.5
    alone/lib/libomp.so.5: usr/lib/llvm-15/lib/libomp.so.5

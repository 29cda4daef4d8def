title: libomp 16
setup:
  debian: bookworm
  packages: [libomp5-16]
  links:
    alone/lib/libomp.so: usr/lib/llvm-16/lib/libomp.so.5
    alone/lib/libomp.so.5: usr/lib/llvm-16/lib/libomp.so.5

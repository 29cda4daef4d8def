title: libomp 13
setup:
  debian: bookworm
  packages: [libomp5-13]
  links:
    alone/lib/libomp.so: usr/lib/llvm-13/lib/libomp.so.5
    alone/lib/libomp.so.5: usr/lib/llvm-13/lib/libomp.so.5

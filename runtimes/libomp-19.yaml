title: libomp 19
setup:
  debian: bookworm
  packages: [libomp5-19]
  links:
    alone/lib/libomp.so: usr/lib/llvm-19/lib/libomp.so.5
    alone/lib/libomp.so.5: usr/lib/llvm-19/lib/libomp.so.5

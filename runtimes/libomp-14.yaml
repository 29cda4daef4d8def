title: libomp 14
setup:
  debian: bookworm
  packages: [libomp5-14]
  links:
    alone/lib/libomp.so: usr/lib/llvm-14/lib/libomp.so.5
    alone/lib/libomp.so.5: usr/lib/llvm-14/lib/libomp.so.5

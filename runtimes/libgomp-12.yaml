title: libgomp 12
setup:
  debian: bookworm
  packages: [libgomp1]
  links:
    alone/lib/libgomp.so.1: usr/lib/x86_64-linux-gnu/libgomp.so.1

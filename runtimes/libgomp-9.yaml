title: libgomp 9.5
setup:
  conda: [libgomp=9.5.0]
  links:
    alone/lib/libgomp.so.1: lib/libgomp.so.1.0.0

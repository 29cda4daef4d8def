runtime_library: libgomp.so*
tools:
  compiler:
    version: [$compiler, -dumpfullversion]

title: A reduction of a 16-byte type calls libatomic on the device
model: openmp
axes:
  sum:
    double: -DNUMBER=double
    complex: ["-DNUMBER=double _Complex"]
  libatomic:
    host: -latomic
    host-and-device:
      value: -latomic -foffload-options=nvptx-none=-latomic
      requires: {family: gcc, device: nvptx}
exclude:
  - {sum: double, libatomic: host-and-device}
build:
  - program: app
    sources: [main.c]
    compile_flags: [-O1, $sum]
    link_flags: [$libatomic]

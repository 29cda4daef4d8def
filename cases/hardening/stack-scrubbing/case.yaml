title: -fstrub wipes the stack of a device routine
model: openmp
requires: {family: gcc, version: ">=14"}
axes:
  scrub:
    none: []
    all: -fstrub=all
    all-but-routine: -fstrub=all -DSPARE_ROUTINE
build:
  - program: app
    sources: [main.c]
    compile_flags: [$scrub]

title: A kernel calls a function whose variant for the device is in another file
model: openmp
axes:
  selector:
    construct: -DSELECTOR=construct={target}
    device-kind: -DSELECTOR=device={kind(nohost)}
  variant_in:
    same-file: {flags: -DSAME_FILE}
    other-file: {source: halve.c}
build:
  - program: app
    sources: [main.c, "${variant_in.source}"]
    compile_flags: [$selector, "${variant_in.flags}"]

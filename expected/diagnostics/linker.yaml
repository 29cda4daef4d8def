- id: lld-undefined-symbol
  pattern: '\bld(\.lld)?: error: undefined symbol: '
  sample: "ld.lld: error: undefined symbol: table_size"
  cause: >-
    lld finds no definition of the symbol. It also links AMD device code, so the host may well
    have one.
  fix: >-
    If a kernel uses it, compile its definition with the offload flags and 'declare target' or
    'acc routine', and link it as an object or from a static library.

- id: ld-undefined-reference
  pattern: "undefined reference to [`']"
  sample: "main.c:(.text+0x13): undefined reference to `table_size'"
  cause: The linker finds no definition of the symbol, for the host or for a host-plugin image.
  fix: Add the library that defines it. If a kernel uses it, compile that with the offload flags.

- id: ptxas-unknown-arch
  pattern: "Value 'sm_\\w+' is not defined for option 'gpu-name'"
  sample: "ptxas fatal   : Value 'sm_70' is not defined for option 'gpu-name'"
  means: unsupported-arch
  cause: The ptxas on PATH does not have this architecture. CUDA 13 dropped all before sm_75.
  fix: Choose another architecture, or put another CUDA first on PATH.

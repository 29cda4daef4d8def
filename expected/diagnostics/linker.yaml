- id: ptxas-unknown-arch
  pattern: "Value 'sm_\\w+' is not defined for option 'gpu-name'"
  sample: "ptxas fatal   : Value 'sm_70' is not defined for option 'gpu-name'"
  source: compiler
  means: unsupported-arch
  cause: The ptxas on PATH does not have this architecture. CUDA 13 dropped all before sm_75.
  fix: Choose another architecture, or put another CUDA first on PATH.
  variants:
    - pattern: "'sm_[2-7]\\d'"
      context: gcc
      cause: GCC builds for an old architecture by default, which the ptxas on PATH has dropped.
      fix: Pass a newer architecture, as in -foffload-options=nvptx-none=-misa=sm_80, or take ptxas off PATH.
    - pattern: "'sm_(?:[89]\\d|\\d{3})"
      cause: The ptxas on PATH is older than this architecture.
      fix: Put a newer CUDA first on PATH, or choose an older architecture.

- id: gcc-no-offload-compiler
  pattern: 'could not find accel/\S+/mkoffload|GCC is not configured to support \S+ as (an )?.?(-foffload=|offload)'
  sample: "lto-wrapper: fatal error: could not find accel/nvptx-none/mkoffload in /usr/lib/gcc/x86_64-linux-gnu/12/ (consider using '-B')"
  means: no-offload
  cause: its compiler for that device is not installed
  fix: Install gcc-N-offload-nvptx or gcc-N-offload-amdgcn, or run 'offcheck setup'.

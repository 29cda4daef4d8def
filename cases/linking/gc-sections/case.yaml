title: The linker is told to drop the sections that nothing refers to
axes:
  model: [openmp, openacc]
  sections:
    kept: []
    collected: -Wl,--gc-sections
build:
  - program: app
    sources: [main.c]
    link_flags: [$sections]

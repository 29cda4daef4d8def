title: A 'target update' names a section with gaps, such as one column of a matrix
model: openmp
references: [https://github.com/llvm/llvm-project/pull/156889]
axes:
  section:
    rows: {value: "-DSECTION=matrix[0:4]", source: main.c}
    column: {value: "-DSECTION=matrix[0:4][1:1]", source: main.c}
    # GCC has no syntax for a stride.
    every-other-row: {value: "-DSECTION=matrix[0:2:2][0:4]", source: main.c, requires: {family: llvm}}
    fortran-row: {source: main.F90, value: []}
build:
  - program: app
    sources: ["${section.source}"]
    compile_flags: [$section]

title: A row of a mapped matrix is passed to a routine that names it in a 'present' clause
model: openacc
axes:
  section:
    column: -DSECTION=matrix(:,8)
    row: -DSECTION=matrix(8,:)
build:
  - program: app
    sources: [main.F90]
    compile_flags: [$section]

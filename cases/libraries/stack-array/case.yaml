title: A device routine has an array whose size is known only at run time
axes:
  model: [openmp, openacc]
  array:
    fixed: {value: -DLENGTH=32, source: main.c}
    variable: {value: -DLENGTH=count, source: main.c}
    fortran-O3: {value: -O3, source: main.F90}
    fortran-Ofast: {value: -Ofast, source: main.F90}
exclude:
  - {model: openmp, array: [fortran-O3, fortran-Ofast]}
build:
  - program: app
    sources: ["${array.source}"]
    flags: [$array]

title: A program takes acc_device_current from the openacc module
model: openacc
references: [https://github.com/MPAS-Dev/MPAS-Model/pull/979]
axes:
  constant:
    default: -DCONSTANT=acc_device_default
    current: -DCONSTANT=acc_device_current
build:
  - program: app
    sources: [main.F90]
    compile_flags: [$constant]

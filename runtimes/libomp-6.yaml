title: libomp 6.0.0
setup:
  conda: [openmp=6.0.0]
  # alone/lib holds libomp under both of its names, and not the libomptarget that comes with it.
  links:
    alone/lib/libomp.so: lib/libomp.so
    alone/lib/libomp.so.5: lib/libomp.so

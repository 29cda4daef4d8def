title: Open MPI 5
setup:
  conda: [openmpi=5.0]
  with_dependencies: true
  # Programs search lib/ for MPI, and would find this libgomp there in place of their toolchain's.
  without: [lib/libgomp*]

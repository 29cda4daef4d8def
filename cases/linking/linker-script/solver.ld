/* Packages ship such scripts in place of a library, as glibc does for libm.a. */
INPUT(solver.o)

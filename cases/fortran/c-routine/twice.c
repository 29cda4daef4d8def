/* A directive in the Fortran interface does not give this file a device version. */
#ifdef IN_C
#pragma omp declare target
#pragma acc routine seq
#endif
int twice(int value)
{
    return 2 * value;
}
#ifdef IN_C
#pragma omp end declare target
#endif

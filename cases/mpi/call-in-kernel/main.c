/* MPI is a host library. One that is GPU-aware takes device buffers, but has no device code. */
#include <mpi.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    int value = 21, on_device = 0;
    MPI_Init(&argc, &argv);
    double start = MPI_Wtime(), end = start;

#pragma omp target map(tofrom : value, end, on_device)
#pragma acc parallel num_gangs(1) copy(value, end, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
#ifdef INSIDE
        end = MPI_Wtime();
#endif
    }
    offcheck_witness("main", on_device);
    printf("%g s\n", end - start);
    MPI_Finalize();
    return offcheck_expect(value, 42);
}

/* MPI reads the host's copy. With no device there is only one copy, and the mistake is hidden. */
#include <mpi.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    int share = 0, sum = 0, on_device = 0;
    MPI_Init(&argc, &argv);

#pragma omp target data map(tofrom : share)
#pragma acc data copy(share)
    {
#pragma omp target map(tofrom : share, on_device)
#pragma acc parallel num_gangs(1) copy(share, on_device)
        {
            share = 21;
            on_device = OFFCHECK_ON_DEVICE();
        }
        offcheck_witness("main", on_device);
#ifdef UPDATE
#pragma omp target update from(share)
#pragma acc update self(share)
#endif
        MPI_Allreduce(&share, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return offcheck_expect(sum, 42);
}

/* Neither the launcher nor the runtime deals out devices: every rank takes the first. */
#include <mpi.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    int rank = 0, used = 0, on_device = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#ifdef CHOOSE
    omp_set_default_device(rank % omp_get_num_devices());
#endif

#pragma omp target map(from : on_device)
    on_device = OFFCHECK_ON_DEVICE();
    offcheck_witness("main", on_device);

    int mine = 1 << omp_get_default_device();
    MPI_Allreduce(&mine, &used, 1, MPI_INT, MPI_BOR, MPI_COMM_WORLD);
    MPI_Finalize();
    return offcheck_expect(__builtin_popcount(used), 2);
}

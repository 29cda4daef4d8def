/* MPI and the offload runtime start in one process, and every rank must reach a device. */
#include <mpi.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    int rank = 0, sum = 0, on_device = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int share = rank;
#pragma omp target map(tofrom : share, on_device)
#pragma acc parallel num_gangs(1) copy(share, on_device)
    {
        share = 2 * share + 1;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);

    MPI_Allreduce(&share, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Finalize();
    /* From the command line: under another MPI's launcher, each rank thinks that it is alone. */
    int ranks = atoi(argv[1]);
    return offcheck_expect(sum, ranks * ranks);
}

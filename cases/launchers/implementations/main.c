/* Each MPI brings its own libraries and variables to a rank, and none may cost it its device. */
#include <mpi.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    int rank = 0, total = 0, on_device = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    int mine = 0;
#pragma omp target map(from : mine, on_device)
    {
        mine = 10 * (rank + 1);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);

    /* A rank that its launcher has left on its own gets 10. */
    MPI_Allreduce(&mine, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Finalize();
    return offcheck_expect(total, 30);
}

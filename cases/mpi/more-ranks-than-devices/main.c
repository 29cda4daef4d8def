/* The number after the last device's stands for the host, so that rank is slow and gets no
 * error. */
#include "offcheck.h"

int main(void)
{
    /* From the launcher, as programs do that choose a device before MPI_Init. */
    const char *rank = getenv("OMPI_COMM_WORLD_LOCAL_RANK");
    int device = atoi(rank ? rank : getenv("MPI_LOCALRANKID"));
#ifdef WRAP
    device = omp_get_num_devices() ? device % omp_get_num_devices() : 0;
#endif

    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device) device(device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* Careful code offloads only if it is told of a device. Told of none, it stays on the host. */
#include "offcheck.h"

int solver_double(int value)
{
    int on_device = 0;
#pragma omp target map(tofrom : value, on_device) if (omp_get_num_devices() > 0)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("solver", on_device);
    return value;
}

/* The host's linker finds this through the script. The link of device code may not. */
#include "offcheck.h"

int solver_double(int value)
{
    int on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("solver", on_device);
    return value;
}

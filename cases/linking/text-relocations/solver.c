/* The link adds a table that holds this kernel's address, and GCC 12 makes it read-only. */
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

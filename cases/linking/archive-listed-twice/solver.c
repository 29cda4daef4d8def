/* A device link that takes this member at each mention defines factor twice. */
#include "offcheck.h"

#pragma omp declare target
int factor = 2;
#pragma omp end declare target

int solver_double(int value)
{
    int on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= factor;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("solver", on_device);
    return value;
}

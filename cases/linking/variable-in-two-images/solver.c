/* In a shared library, this kernel reads the library's own copy of gain. */
#include "offcheck.h"

#pragma omp declare target
extern int gain;
#pragma omp end declare target

int solver_scale(int value)
{
    int on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= gain;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("solver", on_device);
    return value;
}

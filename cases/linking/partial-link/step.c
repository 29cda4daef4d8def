/* The second object of the partial link. */
#include "offcheck.h"

int step(int value)
{
    int on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value += 1;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("step", on_device);
    return value;
}

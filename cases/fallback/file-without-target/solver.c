/* Compiled with -fopenmp and no device, this kernel runs on the host without a word. */
#include "offcheck.h"

int twice(int value)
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

/* A runtime that still maps gain to the closed image updates a copy that no kernel reads. */
#include "offcheck.h"

#pragma omp declare target
int gain = 1;
#pragma omp end declare target

int scale(int value, int factor)
{
    int on_device = 0;
    gain = factor;
#pragma omp target update to(gain)
#pragma omp target map(tofrom : value, on_device)
    {
        value *= gain;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness(factor == 2 ? "first" : "second", on_device);
    return value;
}

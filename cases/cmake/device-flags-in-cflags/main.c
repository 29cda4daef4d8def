/* This file would be compiled with every flag that it needs, if CMake got so far. */
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

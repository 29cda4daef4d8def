/* The device link passes over code for other GPUs, and reports only that the routine is missing. */
#include "offcheck.h"

#pragma omp declare target
int twice(int value);
#pragma omp end declare target

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value = twice(value);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

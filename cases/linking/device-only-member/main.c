/* The optimiser drops the call from the host's copy, which then needs nothing from the archive. */
#include "offcheck.h"

#pragma omp declare target
#pragma acc routine seq
int device_halve(int value);
#pragma omp end declare target

int main(void)
{
    int value = 84, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value = OFFCHECK_ON_DEVICE() ? device_halve(value) : value / 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* The directive here only promises a device version of halve. It does not make one. */
#include "offcheck.h"

#pragma omp declare target
#pragma acc routine seq
int halve(int value);
#pragma omp end declare target

int main(void)
{
    int value = 84, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value = halve(value);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* GCC compiles device code in its link-time optimiser, so -fno-lto leaves it out without a word. */
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

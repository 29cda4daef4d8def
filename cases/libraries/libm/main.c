/* -lm does not reach the device's link, and GCC adds the device's libm only from 14 on. */
#include "offcheck.h"
#include <math.h>

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value = 42 * erf(value) + 0.5;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

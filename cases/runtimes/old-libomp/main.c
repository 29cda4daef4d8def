/* libomptarget imports parts of libomp weakly. One that is missing is a call to address 0. */
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device) WHEN
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
#pragma omp taskwait
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

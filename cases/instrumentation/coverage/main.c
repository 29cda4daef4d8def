/* The counters for the outlined kernel exist only on the host. */
#include "offcheck.h"

#ifdef SPARE_KERNEL
__attribute__((no_profile_instrument_function))
#endif
static int
twice(int value)
{
    int on_device = 0;
#pragma omp target map(tofrom : value, on_device)
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        if (value > 0)
            value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("twice", on_device);
    return value;
}

int main(void)
{
    return offcheck_expect(twice(21), 42);
}

/* The device's copy of twice() is instrumented too, and nothing on the device defines the hooks. */
#include "offcheck.h"

extern int functions_entered;

#pragma omp declare target
#pragma acc routine seq
int twice(int value)
{
    return 2 * value;
}
#pragma omp end declare target

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value = twice(value);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
#ifdef HOOKED
    /* A cure must leave the host instrumented. */
    if (offcheck_expect(functions_entered > 0, 1))
        return 1;
#endif
    return offcheck_expect(value, 42);
}

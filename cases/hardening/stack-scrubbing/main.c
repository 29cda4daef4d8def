/* The routine is split in two that call libgcc's scrubber, which the device's libgcc may lack. */
#include "offcheck.h"

#pragma omp declare target
#ifdef SPARE_ROUTINE
__attribute__((strub("callable")))
#endif
int twice(int value)
{
    return 2 * value;
}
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

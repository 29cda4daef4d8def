/* GCC leaves a choice that depends on the device to its offload compiler, which runs in the
 * link. */
#include "offcheck.h"

#ifdef SAME_FILE
#include "halve.c"
#endif

#pragma omp declare target
int device_halve(int value);

#pragma omp declare variant(device_halve) match(SELECTOR)
int halve(int value)
{
    return value / 2;
}
#pragma omp end declare target

int main(void)
{
    int value = 84, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value = halve(value);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

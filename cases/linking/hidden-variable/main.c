/* The runtime finds the device's copy by its symbol, which -fvisibility=hidden takes away. */
#include "offcheck.h"

#pragma omp declare target
#ifdef EXPORTED
__attribute__((visibility("default")))
#endif
int gain = 1;
#pragma omp end declare target

int main(void)
{
    int value = 21, on_device = 0;
    gain = 2;
#pragma omp target update to(gain)
#pragma omp target map(tofrom : value, on_device)
    {
        value *= gain;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* The variable belongs to a host thread. Only a copy of its value can go to the device. */
#include "offcheck.h"

thread_local int thread_factor = 2;

int main()
{
    int value = 21, on_device = 0;
#ifdef COPY
    int factor = thread_factor;
#else
#define factor thread_factor
#endif
#pragma omp target map(tofrom : value, on_device)
    {
        value *= factor;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

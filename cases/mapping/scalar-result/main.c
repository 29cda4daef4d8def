/* An array that no clause names is copied both ways. A scalar is firstprivate: the kernel writes
 * to a copy, which is thrown away. */
#include "offcheck.h"

int main(void)
{
    int total = 0, on_device = 0;
#ifdef MAPPED
#pragma omp target map(tofrom : total, on_device)
#pragma acc parallel num_gangs(1) copy(total, on_device)
#else
#pragma omp target map(tofrom : on_device)
#pragma acc parallel num_gangs(1) copy(on_device)
#endif
    {
        total += 42;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(total, 42);
}

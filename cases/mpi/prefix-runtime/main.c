/* It works when started directly. Under mpirun it gets another OpenMP runtime than its own. */
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device) nowait
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
#pragma omp taskwait
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

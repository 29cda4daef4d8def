/* Each kernel is also compiled for the host, as a fallback, and that copy needs the routine too. */
#include "offcheck.h"

#pragma acc routine seq ACC_CLAUSE
int halve(int value)
{
    return value / 2;
}
#pragma omp declare target to(halve) OMP_CLAUSE

int main(void)
{
    int value = 84, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value = halve(value);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

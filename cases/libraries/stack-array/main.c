/* The array takes alloca, which not every device has. */
#include "offcheck.h"

#pragma omp declare target
#pragma acc routine seq
int twice(int count)
{
    volatile int scratch[LENGTH];
    scratch[count - 1] = count;
    return count + scratch[count - 1];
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
    return offcheck_expect(value, 42);
}

/* A launch script sets OMP_DEFAULT_DEVICE to the global rank, which soon passes the last GPU. One
 * runtime stops the program, and another runs it on the host. */
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

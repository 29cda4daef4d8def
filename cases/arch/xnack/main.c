/* Unified memory on AMD needs XNACK. Some GPUs lack it, and clang cannot hold code both for a GPU
 * in any mode and for the same GPU in one mode. */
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

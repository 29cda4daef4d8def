/* The compiler still knows old GPUs, but the ptxas that it runs does not. CUDA 12 dropped sm_35,
 * and CUDA 13 all before sm_75. */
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

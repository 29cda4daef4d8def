/* A job that was given no GPU runs its kernels on the host, slowly and without a word.
 * OMP_TARGET_OFFLOAD=mandatory should stop it, and not every runtime does. */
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

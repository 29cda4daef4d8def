/* Without an image the kernel falls back to the host, but omp_target_alloc still gives the GPU's
 * memory, which the host cannot touch. */
#include "offcheck.h"

int main(void)
{
    int device = omp_get_default_device(), value = 0, on_device = 0;
    int *scratch = omp_target_alloc(sizeof *scratch, device);
#pragma omp target is_device_ptr(scratch) map(from : value, on_device)
    {
        *scratch = 21;
        value = 2 * *scratch;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    omp_target_free(scratch, device);
    return offcheck_expect(value, 42);
}

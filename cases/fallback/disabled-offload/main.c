/* With offload disabled, the host should stand in for the default device. The number from
 * OMP_DEFAULT_DEVICE survives instead, and names a device that is gone. */
#include "offcheck.h"

int main(void)
{
    int device = omp_get_default_device(), value = 0, on_device = 0;
    int *scratch = omp_target_alloc(sizeof *scratch, device);
    if (!scratch)
        return offcheck_expect(scratch != NULL, 1);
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

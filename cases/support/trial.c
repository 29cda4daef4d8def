/* The least that offloads. offcheck builds it to learn whether a compiler can, and what it loads.
 */
#include "offcheck.h"

int main(void)
{
    int on_device = 0;
#pragma omp target map(from : on_device)
#pragma acc parallel num_gangs(1) copyout(on_device)
    on_device = OFFCHECK_ON_DEVICE();
    offcheck_witness("trial", on_device);
    return 0;
}

/* A block on the device cannot grow. A run on the host maps nothing, and so hides the mistake. */
#include "offcheck.h"

int main(int argc, char **argv)
{
    int cells[16] = {0}, entered = atoi(argv[1]), last = 0, on_device = 0;
#pragma omp target enter data map(to : cells [0:entered])
#pragma acc enter data copyin(cells [0:entered])

#pragma omp target map(to : cells [0:16]) map(from : last, on_device)
#pragma acc parallel num_gangs(1) copyin(cells [0:16]) copyout(last, on_device)
    {
        last = cells[15] + 42;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(last, 42);
}

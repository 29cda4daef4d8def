/* 'exit data' copies back only when the reference count reaches zero. After one 'enter data' too
 * many, the result stays on the device, and nothing says so. */
#include "offcheck.h"

int main(int argc, char **argv)
{
    int cells[4] = {21}, on_device = 0;
    for (int entries = atoi(argv[1]); entries > 0; entries--) {
#pragma omp target enter data map(to : cells)
#pragma acc enter data copyin(cells)
    }
#pragma omp target map(from : on_device)
#pragma acc parallel num_gangs(1) present(cells) copyout(on_device)
    {
        cells[0] *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
#pragma omp target exit data map(from : cells)
#pragma acc exit data copyout(cells)
    offcheck_witness("main", on_device);
    return offcheck_expect(cells[0], 42);
}

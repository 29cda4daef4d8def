/* 'present' turns a forgotten 'enter data' into a fatal error, but only on a device. In OpenMP it
 * takes version 5.1, which older compilers reject. */
#include "offcheck.h"
#include <string.h>

int main(int argc, char **argv)
{
    int cells[4] = {42}, first = 0, on_device = 0;
    if (strcmp(argv[1], "entered") == 0) {
#pragma omp target enter data map(to : cells)
#pragma acc enter data copyin(cells)
    }
#ifdef PRESENT
#pragma omp target map(present, to : cells) map(from : first, on_device)
#pragma acc parallel num_gangs(1) present(cells) copyout(first, on_device)
#else
#pragma omp target map(to : cells) map(from : first, on_device)
#pragma acc parallel num_gangs(1) copyin(cells) copyout(first, on_device)
#endif
    {
        first = cells[0];
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(first, 42);
}

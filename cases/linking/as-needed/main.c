/* A program with nothing but a kernel may call no function of libomp. libomptarget does. */
#include "offcheck.h"

int main(void)
{
#ifdef THREADS
    omp_set_num_threads(1);
#endif
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

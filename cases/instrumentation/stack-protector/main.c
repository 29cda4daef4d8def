/* Hardened builds add a canary to the kernel, and the device has no library to check it. */
#include "offcheck.h"

#ifdef SPARE_KERNEL
__attribute__((no_stack_protector))
#endif
static int
look_up(int index)
{
    int on_device = 0;
#pragma omp target map(tofrom : index, on_device)
#pragma acc parallel num_gangs(1) copy(index, on_device)
    {
        volatile char doubled[32];
        for (int i = 0; i < 32; i++)
            doubled[i] = 2 * i;
        index = doubled[index];
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("look_up", on_device);
    return index;
}

int main(void)
{
    return offcheck_expect(look_up(21), 42);
}

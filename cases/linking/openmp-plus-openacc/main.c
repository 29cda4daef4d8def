/* With kernels of both models in one link, GCC complains as if it had been given neither flag. */
#include "offcheck.h"

int solver_double(int value);

int main(void)
{
    int value = 20, on_device = 0;
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value += 1;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(solver_double(value), 42);
}

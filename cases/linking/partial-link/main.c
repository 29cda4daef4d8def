/* The final link must make one image of this kernel and of those in the joined object. */
#include "offcheck.h"

int solver_double(int value);
int step(int value);

int main(void)
{
    int value = 19, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value += 1;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(solver_double(step(value)), 42);
}

/* An offload option with no target's name goes to every offload compiler, and the other vendor's
 * rejects it. So a build breaks on the day that a second one is installed. */
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

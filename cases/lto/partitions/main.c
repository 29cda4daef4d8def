/* One partition gets the tables of all kernels and device variables, but each of those is local to
 * its own partition unless other code refers to it. */
#include "offcheck.h"

#pragma omp declare target
int unused_setting = 3;
#pragma omp end declare target

int solve(int value);

int main(void)
{
    int value = 20, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value += 1;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(solve(value), 42);
}

/* clang's headers give the device the real maths functions, but not C's complex ones. */
#include "offcheck.h"
#include <complex.h>
#include <math.h>

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        double angle = value - 21;
#ifdef BY_PARTS
        double complex turn = cos(angle) + sin(angle) * I;
#else
        double complex turn = cexp(angle * I);
#endif
        value = 42 * turn + 0.5;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* C++'s complex functions are templates, so the device gets its own. */
#include "offcheck.h"
#include <complex>

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        std::complex<double> z(0, value - 21);
        value = 42 * std::exp(z).real() + 0.5;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

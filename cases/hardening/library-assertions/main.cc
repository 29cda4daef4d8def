/* operator[] gains a check whose failure is reported by the compiled library,
 * which is the host's. */
#include "offcheck.h"
#include <array>

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        std::array<int, 32> doubled{};
        doubled[21] = 42;
        value = doubled[value];
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

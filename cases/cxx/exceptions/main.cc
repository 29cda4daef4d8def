/* No GPU unwinds a stack, and the library's functions that throw exist only for the host. */
#include "offcheck.h"
#include <array>

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
#if defined(WITH_TRY)
        try {
            if (value < 0)
                throw value;
        } catch (int) {
            value = 0;
        }
#elif defined(WITH_AT)
        std::array<int, 32> zeros{};
        value += zeros.at(value);
#endif
        value = value < 0 ? -1 : 2 * value;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* Device code is compiled with glibc's headers, and then linked with another C library or none. */
#include "offcheck.h"
#include <assert.h>
#include <ctype.h>
#include <errno.h>

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        assert(value > 0);
#if defined(WITH_ISALPHA)
        value += isalpha(value);
#elif defined(WITH_ERRNO)
        errno = 0;
#endif
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

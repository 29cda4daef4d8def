/* GCC gives the device most of newlib. clang, unless it has LLVM's libc, gives
 * next to nothing. */
#include "offcheck.h"
#include <string.h>
#include <time.h>

int main(void)
{
    int value = 21, on_device = 0;
    char name[] = "value";
#pragma omp target map(tofrom : value, on_device)
    {
        if (value < 0) {
#if defined(WITH_STRLEN)
            value = strlen(name);
#elif defined(WITH_CLOCK)
            struct timespec now;
            value = clock_gettime(CLOCK_MONOTONIC, &now);
#elif defined(WITH_PRINTF)
            printf("%s is %d\n", name, value);
#endif
        }
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* From level 2, glibc's <stdio.h> calls __printf_chk instead, which no device has. */
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
#ifdef WITH_PRINTF
        if (value < 0)
            printf("%d is negative\n", value);
#endif
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* The operators are in libstdc++, and malloc in the C library. A device may have neither. */
#include "offcheck.h"
#include <new>

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
#if defined(WITH_NEW)
        int *copy = new int(value);
        value += *copy;
        delete copy;
#elif defined(WITH_MALLOC)
        int *copy = static_cast<int *>(malloc(sizeof(int)));
        *copy = value;
        value += *copy;
        free(copy);
#else
        int copy = value;
        value += copy;
#endif
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

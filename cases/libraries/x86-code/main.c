/* __x86_64__ and __SSE2__ are defined for device code too, so a library's guards let this in. */
#include "offcheck.h"
#include <emmintrin.h>

#pragma omp declare target
#ifdef WITH_CLONES
__attribute__((target_clones("avx2", "default")))
#endif
int twice(int value)
{
#if defined(WITH_INTRINSIC) && defined(__SSE2__)
    value = _mm_cvtsd_si32(_mm_set1_pd(value));
#elif defined(WITH_ASSEMBLY) && defined(__x86_64__)
    __asm__("nop" : "+D"(value));
#endif
    return 2 * value;
}
#pragma omp end declare target

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value = twice(value);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

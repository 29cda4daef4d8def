/* libgomp leaves out each device that cannot meet a requirement, and says nothing. With none left,
 * every kernel runs on the host. */
#ifdef REQUIRES
#pragma omp requires unified_shared_memory
#endif
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

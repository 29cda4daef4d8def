/* With four bytes of padding at the end of the type, clang loses the variable's offload entry. */
#include "offcheck.h"

struct Limits {
    double tolerance = 0.5;
    COUNT count = 2;
};

#pragma omp declare target
Limits limits;
#pragma omp end declare target

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value *= limits.count;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* OpenMP 4.5 forbade static members in a mapped type, even constant ones. 5.0 allows them. */
#include "offcheck.h"

struct Grid {
#ifdef STATIC_MEMBER
    static constexpr int rank = 1;
#else
    static constexpr int rank()
    {
        return 1;
    }
#endif
    int cells;
};

int main()
{
    int value = 21, on_device = 0;
    Grid grid{2};
#pragma omp target map(tofrom : value, on_device) map(to : grid)
    {
        value *= grid.cells;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* A region captures names as a lambda does, but clang cannot capture a binding there. */
#include "offcheck.h"

struct Extent {
    int rows, columns;
};

int main()
{
    int value = 21, on_device = 0;
#ifdef BINDING
    auto [rows, columns] = Extent{2, 1};
#else
    int rows = 2, columns = 1;
#endif
#pragma omp target map(tofrom : value, on_device)
    {
        value *= rows * columns;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

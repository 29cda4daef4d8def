/* The host's ABI makes one of a constructor's two symbols an alias, and PTX has none by default. */
#include "offcheck.h"

#pragma omp declare target
struct Twice {
    int result;
#ifdef IN_CLASS
    Twice(int value) : result(2 * value)
    {
    }
};
#else
    Twice(int value);
};
Twice::Twice(int value) : result(2 * value)
{
}
#endif
#pragma omp end declare target

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        Twice twice(value);
        value = twice.result;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* clang tries to map the member implicitly, although the temporary lives only inside the kernel. */
#include "offcheck.h"

struct Twice {
    int result;
    Twice(int value) : result(2 * value)
    {
    }
};

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
#ifdef NAMED
        Twice twice(value);
        value = twice.result;
#else
        value = Twice(value).result;
#endif
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

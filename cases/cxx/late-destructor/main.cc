/* Exit handlers, which shut the offload runtime down, run before functions marked 'destructor'. */
#include "offcheck.h"

static int factors[4] = {2};

#ifdef ATTRIBUTE
__attribute__((destructor)) static void release()
#else
static struct Owner {
    ~Owner();
} owner;
Owner::~Owner()
#endif
{
#pragma omp target exit data map(delete : factors)
}

int main()
{
    int value = 21, on_device = 0;
#pragma omp target enter data map(to : factors)
#pragma omp target map(tofrom : value, on_device)
    {
        value *= factors[0];
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

/* A dynamic initialiser brings a hidden guard variable, and calls that lock it. */
#include "offcheck.h"

#pragma omp declare target
int add_first(int value)
{
    static int first = FIRST;
    return first + value;
}
#pragma omp end declare target

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value = add_first(value);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

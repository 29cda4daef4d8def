/* va_list has the host's layout, which is not how the device passes arguments. */
#include "offcheck.h"
#include <stdarg.h>

#pragma omp declare target
#ifdef VARIADIC
int add(int first, ...)
{
    va_list rest;
    va_start(rest, first);
    int second = va_arg(rest, int);
    va_end(rest);
#else
int add(int first, int second)
{
#endif
    return first + second;
}
#pragma omp end declare target

int main(void)
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
        value = add(value, value);
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

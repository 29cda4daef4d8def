/* Templates are compiled for the device as needed, but libstdc++ itself exists
 * only for the host. */
#include "offcheck.h"
#ifdef WITH_IOSTREAM
#include <iostream>
#endif

#ifdef WITH_CAST
#pragma omp declare target
struct Shape {
    virtual void draw()
    {
    }
};
struct Line : Shape {
};
#pragma omp end declare target
#endif

int main()
{
    int value = 21, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
    {
#if defined(WITH_IOSTREAM)
        if (value < 0)
            std::cout << value;
#elif defined(WITH_CAST)
        Shape shape, *unknown = &shape;
        if (dynamic_cast<Line *>(unknown))
            value = 0;
#endif
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

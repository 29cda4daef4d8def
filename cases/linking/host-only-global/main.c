/* The host's link finds table_size, so all seems well until the device loads its image. */
#include "offcheck.h"

#pragma omp declare target
extern int table_size;
#pragma omp end declare target

int main(void)
{
    int size = 0, on_device = 0;
#pragma omp target map(tofrom : size, on_device)
    {
        size = table_size;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    /* The host reads it too, which is what pulls the member out of an archive. */
    return offcheck_expect(size + table_size, 84);
}

/* Partial sums are merged by a 16-byte compare-and-swap, which nvptx leaves to a library. */
#include "offcheck.h"

int main(void)
{
    NUMBER sum = 0;
    int on_device = 0;
#pragma omp target map(tofrom : sum, on_device)
    {
#pragma omp parallel for reduction(+ : sum)
        for (int i = 0; i < 21; i++)
            sum += 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(sum, 42);
}

/* OpenMP 5.0 lets an update name a section with gaps, as a halo exchange needs. Not every
 * compiler has that. */
#include "offcheck.h"

int main(void)
{
    int matrix[4][4] = {{0}}, sum = 0, on_device = 0;
#pragma omp target enter data map(to : matrix)
    matrix[0][1] = 40;
    matrix[2][1] = 2;
#pragma omp target update to(SECTION)
#pragma omp target map(from : sum, on_device)
    {
        sum = matrix[0][1] + matrix[2][1];
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(sum, 42);
}

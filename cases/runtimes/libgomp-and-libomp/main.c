/* Both runtimes export the same names, so one runs the threads and the other is asked about them.
 */
#include "offcheck.h"

int main(void)
{
    int seen = 0, on_device = 0;
#pragma omp parallel num_threads(2) reduction(| : seen)
    seen |= 1 << omp_get_thread_num();

#pragma omp target map(tofrom : seen, on_device)
    {
        seen *= 14;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(seen, 42);
}

/* One update reaches one of the device's copies, so one of the two kernels reads a stale gain. */
#include <unistd.h>

#include "offcheck.h"

#pragma omp declare target
extern int gain;
#pragma omp end declare target

int solver_scale(int value);

/* libgomp refuses the second copy, and its own exit handler would then wait for ever. */
static void leave_at_once(int status, void *unused)
{
    fflush(NULL);
    _exit(status);
}

int main(void)
{
    int value = 3, on_device = 0;
    omp_get_num_devices(); /* libgomp adds its handler here */
    on_exit(leave_at_once, NULL);

    gain = 2;
#pragma omp target update to(gain)
#pragma omp target map(tofrom : value, on_device)
    {
        value *= gain;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(solver_scale(value), 12);
}

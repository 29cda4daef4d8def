/* libgomp knows a kernel by the address of its host copy, and folding gives two the same one. */
#include <unistd.h>

#include "offcheck.h"

/* After its error, libgomp's own exit handler would wait for ever. This one runs first. */
static void leave_at_once(int status, void *unused)
{
    fflush(NULL);
    _exit(status);
}

int main(void)
{
    int value = 40, on_device = 0;
    omp_get_num_devices(); /* libgomp adds its handler here */
    on_exit(leave_at_once, NULL);
#pragma omp target map(tofrom : value, on_device)
    {
        value += 1;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("first", on_device);
#pragma omp target map(tofrom : value, on_device)
    {
        value += 1;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("second", on_device);
    return offcheck_expect(value, 42);
}

/* libgomp knows 'nvidia', 'radeon' and 'host'. Any other word stops the first kernel. */
#include "offcheck.h"

int main(void)
{
    int value = 21, on_device = 0;
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(value, 42);
}

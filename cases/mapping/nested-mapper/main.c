/* A member's default mapper applies wherever the member is mapped. This one keeps 'scratch' from
 * coming back; where it is ignored, the kernel's value overwrites the host's. */
#include "offcheck.h"

struct field {
    int value, scratch;
};
#ifdef MAPPER
#pragma omp declare mapper(struct field f) map(tofrom : f.value) map(to : f.scratch)
#endif

struct item {
    struct field field;
};

int main(void)
{
    struct item items[2] = {{{0, 0}}, {{20, 2}}};
    int on_device = 0;
#pragma omp target map(tofrom : ITEMS, on_device)
    {
        items[1].field.value *= 2;
        on_device = OFFCHECK_ON_DEVICE();
#ifdef MAPPER
        if (on_device)
            items[1].field.scratch = 100;
#endif
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(items[1].field.value + items[1].field.scratch, 42);
}

/* The order of map clauses should not matter. Where it does, the struct is copied over the pointer
 * that was just attached, and the device is left with the host's address. */
#include "offcheck.h"
#include <stdint.h>
#include <string.h>

int main(int argc, char **argv)
{
    int cells[4] = {42}, first = 0, on_device = 0;
    struct {
        int *cells;
        long count;
    } grid = {cells, 4};
    uintptr_t on_host = (uintptr_t)cells;
    if (strcmp(argv[1], "struct") == 0) {
#pragma omp target enter data map(to : grid) map(to : grid.cells [0:4])
    } else {
#pragma omp target enter data map(to : grid.cells [0:4]) map(to : grid)
    }
#pragma omp target map(from : first, on_device)
    {
        on_device = OFFCHECK_ON_DEVICE();
        /* A GPU would fault on the host's address, so it is not followed. */
        first = on_device && (uintptr_t)grid.cells == on_host ? -1 : grid.cells[0];
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(first, 42);
}

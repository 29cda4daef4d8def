/* Members that a kernel uses together must share one block on the device, at their own offsets.
 * A block that was made for one member has no room for the next. */
#include "offcheck.h"
#include <string.h>

int main(int argc, char **argv)
{
    struct {
        int rows, columns;
    } grid = {6, 7};
    int cells = 0, on_device = 0;
    if (strcmp(argv[1], "together") == 0) {
#pragma omp target enter data map(to : grid.rows, grid.columns)
#pragma acc enter data copyin(grid.rows, grid.columns)
    } else {
#pragma omp target enter data map(to : grid.rows)
#pragma acc enter data copyin(grid.rows)
    }
#pragma omp target map(to : grid.rows, grid.columns) map(from : cells, on_device)
#pragma acc parallel num_gangs(1) copyin(grid.rows, grid.columns) copyout(cells, on_device)
    {
        cells = grid.rows * grid.columns;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);
    return offcheck_expect(cells, 42);
}

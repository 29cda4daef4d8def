# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# reduce and new.

# long_program STAGES: a program of 46 + 16 * STAGES lines, all of them in use, with one kernel
# that calls a device routine. docs/triage.md has the figures for 16.
long_program() {
    local stage
    cat <<'END'
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct grid {
    int size;
    double *cells;
};

END
    for stage in $(seq "$1"); do
        cat <<END
/* Stage $stage smooths the grid, and returns how far it moved. */
static double stage_$stage(struct grid *grid)
{
    double moved = 0;
    for (int i = 1; i < grid->size - 1; i++) {
        double mean = (grid->cells[i - 1] + grid->cells[i + 1]) / 2;
        if (i % $((stage + 1)) == 0) {
            mean += sqrt($stage.0);
        }
        moved += fabs(mean - grid->cells[i]);
        grid->cells[i] = mean;
    }
    return moved;
}

END
    done
    cat <<'END'
#pragma omp declare target
double damp(double value)
{
    return value / 2;
}
#pragma omp end declare target

static void damp_all(struct grid *grid)
{
    double *cells = grid->cells;
    int size = grid->size;
#pragma omp target teams distribute parallel for map(tofrom : cells[0 : size])
    for (int i = 0; i < size; i++) {
        cells[i] = damp(cells[i]);
    }
}

int main(void)
{
    struct grid grid = {SIZE, calloc(SIZE, sizeof(double))};
    double moved = 0;
    if (!grid.cells) {
        return 2;
    }
    for (int i = 0; i < grid.size; i++) {
        grid.cells[i] = i;
    }
END
    for stage in $(seq "$1"); do
        echo "    moved += stage_$stage(&grid);"
    done
    cat <<'END'
    damp_all(&grid);
    printf("moved %g\n", moved);
    if (moved <= 0 || grid.cells[0] != 0) {
        puts("the result is wrong");
        return 1;
    }
    free(grid.cells);
    return 0;
}

END
}

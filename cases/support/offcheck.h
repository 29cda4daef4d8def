/* The device witness for C and C++. Each kernel stores OFFCHECK_ON_DEVICE() in a variable that is
 * copied back, and the host then hands it to offcheck_witness. */
#ifndef OFFCHECK_H
#define OFFCHECK_H

#include <stdio.h>
#include <stdlib.h>

#if defined(_OPENACC)
#include <openacc.h>
#define OFFCHECK_ON_DEVICE() (acc_on_device(acc_device_not_host) != 0)
#elif defined(_OPENMP)
#include <omp.h>
#define OFFCHECK_ON_DEVICE() (!omp_is_initial_device())
#else
#define OFFCHECK_ON_DEVICE() 0
#endif

/* One call, so that the lines of several ranks do not mix; flushed, in case of a later crash. */
static inline void offcheck_witness(const char *kernel, int on_device)
{
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    if (!rank)
        rank = getenv("PMI_RANK");
    printf("offcheck: device=%d%s%s kernel=%s\n", on_device == 1, rank ? " rank=" : "",
           rank ? rank : "", kernel);
    fflush(stdout);
}

/* Returns the program's exit status. */
static inline int offcheck_expect(long got, long wanted)
{
    if (got != wanted)
        printf("offcheck: wrong result: %ld, not %ld\n", got, wanted);
    return got != wanted;
}

#endif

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
    const char *rank = getenv("OMPI_COMM_WORLD_RANK"), *ranks = getenv("OMPI_COMM_WORLD_SIZE");
    if (!rank) {
        rank = getenv("PMI_RANK");
        ranks = getenv("PMI_SIZE");
    }
    if (rank && ranks)
        printf("offcheck: device=%d rank=%s/%s kernel=%s\n", on_device == 1, rank, ranks, kernel);
    else
        printf("offcheck: device=%d kernel=%s\n", on_device == 1, kernel);
    fflush(stdout);
}

/* Compares exactly, and returns the program's exit status. */
static inline int offcheck_expect(double got, double wanted)
{
    if (got != wanted)
        printf("offcheck: wrong result: %.17g, not %.17g\n", got, wanted);
    return got != wanted;
}

#endif

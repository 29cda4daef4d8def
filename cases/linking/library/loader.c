/* The library registers its device image late, when the device is already in use. */
#include <dlfcn.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    int value = 20, on_device = 0;
#pragma omp target map(tofrom : value, on_device)
#pragma acc parallel num_gangs(1) copy(value, on_device)
    {
        value += 1;
        on_device = OFFCHECK_ON_DEVICE();
    }
    offcheck_witness("main", on_device);

    void *library = dlopen(argv[argc - 1], RTLD_NOW);
    int (*solver_double)(int) = library ? (int (*)(int))dlsym(library, "solver_double") : NULL;
    if (!solver_double) {
        fprintf(stderr, "%s\n", dlerror());
        abort();
    }
    return offcheck_expect(solver_double(value), 42);
}

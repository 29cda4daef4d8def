/* libomp comes with the program and libomptarget with the plug-in, where libomp cannot see it. */
#include <dlfcn.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
#ifdef _OPENMP
    omp_set_num_threads(1);
#endif
    void *library = dlopen(argv[1], RTLD_NOW | SCOPE);
    int (*solver_double)(int) = library ? (int (*)(int))dlsym(library, "solver_double") : NULL;
    if (!solver_double) {
        fprintf(stderr, "%s\n", dlerror());
        abort();
    }
    return offcheck_expect(solver_double(21), 42);
}

/* Like an interpreter, whose import of a module fails or not by what was imported before it. */
#include <dlfcn.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    if (argc > 2 && !dlopen(argv[2], RTLD_NOW)) {
        fputs("The other plug-ins do not fit either, so this shows nothing.\n", stderr);
        abort();
    }
    void *library = dlopen(argv[1], RTLD_NOW);
    int (*solver_double)(int) = library ? (int (*)(int))dlsym(library, "solver_double") : NULL;
    if (!solver_double) {
        fprintf(stderr, "%s\n", dlerror());
        abort();
    }
    return offcheck_expect(solver_double(21), 42);
}

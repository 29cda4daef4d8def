/* The second time, the library has its old place in memory, but a new device image. */
#include <dlfcn.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    int value = 7;
    for (int factor = 2; factor <= 3; factor++) {
        void *library = dlopen(argv[argc - 1], RTLD_NOW);
        int (*scale)(int, int) = library ? (int (*)(int, int))dlsym(library, "scale") : NULL;
        if (!scale) {
            fprintf(stderr, "%s\n", dlerror());
            abort();
        }
        value = scale(value, factor);
        dlclose(library);
    }
    return offcheck_expect(value, 42);
}

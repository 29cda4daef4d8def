/* Like an interpreter with two extension modules. The second libomp finds the first, and aborts. */
#include <dlfcn.h>

#include "offcheck.h"

int main(int argc, char **argv)
{
    int sum = 0;
    for (int i = 1; i < argc; i++) {
        void *plugin = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
        int (*plugin_sum)(void) = plugin ? (int (*)(void))dlsym(plugin, "plugin_sum") : NULL;
        if (!plugin_sum) {
            fprintf(stderr, "%s\n", dlerror());
            abort();
        }
        sum += plugin_sum();
    }
    return offcheck_expect(sum, 42);
}

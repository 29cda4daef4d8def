#include "base/host.h"

#include <sys/utsname.h>

const char *host_processor(void)
{
    static struct utsname system;
    if (!*system.machine)
        uname(&system);
    return system.machine;
}

/* Stands in for earlier plug-ins: it takes nearly all of the 1664 bytes that glibc keeps spare. */
static __thread char taken[1600] __attribute__((tls_model("initial-exec")));

char *storage(void)
{
    return taken;
}

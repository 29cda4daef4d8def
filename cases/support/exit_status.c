/* Linked into adopted tests. Many exit with their count of errors, and 256 of those look like none.
 */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>

static void print_status(int status, void *unused)
{
    (void)unused;
    if (status < 0 || status > 255)
        fprintf(stderr, "\noffcheck: whole exit status %d\n", status);
    /* In case the test has closed its standard error. */
    if (status != 0 && status % 256 == 0) {
        fflush(NULL);
        _Exit(255);
    }
}

__attribute__((constructor)) static void watch_exit(void)
{
    on_exit(print_status, NULL);
}

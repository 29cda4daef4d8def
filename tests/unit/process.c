#include "base/process.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>

#include "unit.h"

/* `ldconfig -p` prints this much where a site has many libraries. */
UNIT_TEST(whole, "/process/a-helpers-output-is-not-cut")
{
    g_autofree char *output = NULL;
    process_output((ProcessOptions){.argv = (const char *[]){"seq", "100000", "399999", NULL}},
                   &output);
    g_assert_cmpuint(strlen(output), ==, 300000 * strlen("100000\n"));
}

static char *shell_output(const char *script, ProcessOptions options)
{
    char *output = NULL;
    options.argv = (const char *[]){"/bin/sh", "-c", script, NULL};
    g_assert_true(ending_is_success(process_output(options, &output)));
    return output;
}

UNIT_TEST(settings, "/process/the-last-setting-wins-and-others-stay")
{
    g_setenv("T_A", "inherited", TRUE);
    g_setenv("T_AB", "inherited", TRUE);
    g_setenv("T_GONE", "inherited", TRUE);
    const char *settings[] = {"T_A=first", "T_GONE", "T_A=a=b", "T_EMPTY=", "T_B=1", "T_B", NULL};
    g_autofree char *output =
        shell_output("env | grep ^T_ | sort", (ProcessOptions){.settings = settings});
    g_assert_cmpstr(output, ==, "T_A=a=b\nT_AB=inherited\nT_EMPTY=\n");
}

UNIT_TEST(relative_path, "/process/a-relative-path-counts-from-the-programs-folder")
{
    g_autofree char *output = NULL;
    ProcessOptions options = {.argv = (const char *[]){"printenv", "PWD", NULL},
                              .settings = (const char *[]){"PATH=bin", NULL},
                              .folder = "/usr/lib/.."};
    g_assert_true(ending_is_success(process_output(options, &output)));
    g_assert_cmpstr(output, ==, "/usr\n");
}

UNIT_TEST(not_started, "/process/the-cause-of-a-failed-start-is-kept")
{
    const struct {
        const char *program, *folder;
        int cause;
    } starts[] = {{"/nowhere/true", NULL, ENOENT},
                  {"/etc/passwd", NULL, EACCES},
                  {"/bin/true", "/etc/passwd", ENOTDIR}};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        Ending ending = process_run(&(ProcessOptions){
            .argv = (const char *[]){starts[i].program, NULL}, .folder = starts[i].folder});
        g_assert_cmpint(ending.kind, ==, END_NOT_STARTED);
        g_assert_cmpint(ending.code, ==, starts[i].cause);
        g_assert_cmpint(waitpid(-1, NULL, WNOHANG), ==, -1);
    }
}

#include "probe/setup_script.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "base/process.h"
#include "base/prompt.h"

/* As in setup/common.sh. */
enum { EXIT_NO_PROGRAM = 3, EXIT_NO_MIRROR = 4 };

#define WHAT_A_MIRROR_IS                                                                           \
    "the address of the folder that holds dists/ and pool/, such as https://HOST/debian"

static bool exited(Ending ending, int status)
{
    return ending.kind == END_EXITED && ending.code == status;
}

/* Where setup/mirror.sh reads it. The address may hold a password. */
static void remember_mirror(const char *mirror)
{
    g_autofree char *folder = g_build_filename(g_get_user_config_dir(), "offcheck", NULL);
    g_autofree char *path = g_build_filename(folder, "mirror", NULL);
    g_autofree char *line = g_strconcat(mirror, "\n", NULL);
    g_autoptr(GError) cause = NULL;
    mode_t mask = umask(S_IRWXG | S_IRWXO);
    if (files_make_folder(folder, &cause) && files_write(path, line, strlen(line), &cause))
        notice("the mirror is remembered in %s", path);
    else
        notice("the mirror is not remembered: %s", cause->message);
    umask(mask);
}

/* Only an answer that has served is remembered. */
static Ending run_with_asked_mirror(Strings argv, GPtrArray *settings, Ending earlier)
{
    notice("no working Debian mirror is configured on this machine. Enter " WHAT_A_MIRROR_IS);
    g_autofree char *mirror = prompt_ask("Debian mirror: ");
    if (!mirror || !*mirror)
        return earlier;
    g_autofree char *setting = g_strconcat("OFFCHECK_MIRROR=", mirror, NULL);
    strings_add(settings, setting);
    Ending ending =
        process_run(&(ProcessOptions){.argv = argv, .settings = strings_view(settings)});
    if (ending_is_success(ending))
        remember_mirror(mirror);
    return ending;
}

bool setup_script_run(const char *name, Strings arguments, const char *setting, const char *job,
                      GError **error)
{
    g_autofree char *root = files_shipped_root();
    g_autofree char *script = g_build_filename(root, "setup", name, NULL);
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add_all(argv, (const char *[]){"bash", script, NULL});
    strings_add_all(argv, arguments);
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add(settings,
                isatty(STDERR_FILENO) ? "OFFCHECK_SETUP_TERMINAL=yes" : "OFFCHECK_SETUP_TERMINAL=");
    strings_add_all(settings, (const char *[]){setting, NULL});

    Ending ending = process_run(
        &(ProcessOptions){.argv = strings_view(argv), .settings = strings_view(settings)});
    if (exited(ending, EXIT_NO_MIRROR) && prompt_is_possible())
        ending = run_with_asked_mirror(strings_view(argv), settings, ending);
    if (ending_is_success(ending))
        return true;
    if (exited(ending, EXIT_NO_MIRROR))
        return fail_lacking(error,
                            "%s needs a Debian mirror: set OFFCHECK_MIRROR to " WHAT_A_MIRROR_IS
                            ". With no network, use 'offcheck setup --from FILE'",
                            job);
    if (ending.kind == END_NOT_STARTED)
        return fail_lacking(error, "%s needs bash: %s", job, g_strerror(ending.code));
    g_autofree char *how = ending_describe(ending);
    return fail_as(error, exited(ending, EXIT_NO_PROGRAM) ? ERROR_LACKING : ERROR_INPUT,
                   "%s failed (%s)", job, how);
}

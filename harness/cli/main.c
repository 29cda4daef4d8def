#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/list.h"
#include "base/process.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/mistakes.h"
#include "cli/options.h"
#include "probe/activation.h"

enum { SIGNAL_EXIT_BASE = 128 };

#define VERSION "0.2"

typedef struct {
    const char *job; /* the heading in --help; NULL for the commands that only offcheck starts */
    const Command *commands[8];
} CommandGroup;

static const CommandGroup groups[] = {
    {"Run the catalogue",
     {&command_run, &command_list, &command_toolchains, &command_devices, &command_setup,
      &command_bundle, &command_merge}},
    {"Read the results",
     {&command_show, &command_report, &command_diff, &command_history, &command_guide}},
    {"Check your own program",
     {&command_exec, &command_inspect, &command_explain, &command_doctor}},
    {"Report a bug", {&command_new, &command_bisect, &command_reduce, &command_export}},
    {"Maintain your own cases and expectations", {&command_adopt, &command_accept, &command_lint}},
    {NULL, {&command_finish_bundle, &command_probe_device, &command_report_rank}},
};

static void print_usage(FILE *stream)
{
    fputs(
        "Usage: offcheck COMMAND [OPTION]...\n\n"
        "offcheck finds out which uses of OpenMP and OpenACC offload work with your compilers,\n"
        "and why the others fail. It builds and runs a catalogue of small test programs, called\n"
        "cases. A toolchain is a compiler with its offload flags, and a cell is one case built in\n"
        "one way with one toolchain. A surprise is a cell whose result was not the expected "
        "one.\n\n"
        "To try it without a GPU:\n"
        "    offcheck run --setup --toolchain gcc-14-nvptx --emulate\n",
        stream);
    for (const CommandGroup *group = groups; group->job; group++) {
        fprintf(stream, "\n%s:\n", group->job);
        for (const Command *const *command = group->commands; *command; command++)
            fprintf(stream, "  %-12s%s\n", (*command)->name, (*command)->summary);
    }
    fputs("\n'offcheck COMMAND --help' lists a command's options. The default command is 'run'.\n"
          "'offcheck --version' prints the version.\n",
          stream);
}

static const Command *find_command(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const CommandGroup *group = groups; group < groups + G_N_ELEMENTS(groups); group++) {
        for (const Command *const *command = group->commands; *command; command++) {
            if (g_str_equal((*command)->name, name))
                return *command;
            if (group->job)
                list_add(names, (*command)->name);
        }
    }
    g_autofree char *quoted = text_quote(name);
    g_autofree char *hint = strchr(name, '/')
                                ? g_strdup_printf("; to run a case, write run --case %s", quoted)
                                : text_suggest(name, names);
    fail(error, "unknown command '%s'%s", name, hint);
    return NULL;
}

/* Inside `offcheck exec`, these commands keep its environment. The others undo it first, or they
 * would take its wrapper scripts for compilers on PATH. */
static bool stays_under_exec(const Command *command)
{
    static const char *const names[] = {"inspect",     "doctor",       "devices", "new",
                                        "report-rank", "probe-device", NULL};
    return strings_index(names, command->name) >= 0;
}

/* These show or pass on the user's environment. The others start programs in folders of their own.
 */
static bool keeps_path(const Command *command)
{
    static const char *const names[] = {"exec", "doctor", "report-rank", NULL};
    return strings_index(names, command->name) >= 0;
}

/* Else the next file that we open would get the messages. Using these fails as it did before. */
static void occupy_closed_streams(void)
{
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0)
            open("/dev/null", (file == STDIN_FILENO ? O_WRONLY : O_RDONLY) | O_CLOEXEC);
}

static bool dispatch(char **argv, int *status, GError **error)
{
    bool is_named = argv[1] && argv[1][0] != '-';
    const Command *command = is_named ? find_command(argv[1], error) : &command_run;
    if (!command)
        return false;
    Options options = {0};
    g_autoptr(Arena) arena = arena_new();
    if (!stays_under_exec(command))
        activation_leave(arena);
    if (!keeps_path(command))
        environment_anchor_path();
    bool is_valid = options_parse(arena, command, argv + is_named, &options, error);
    if (is_valid && command->run(arena, &options, status, error))
        return true;
    if (error_is(*error, ERROR_INPUT) && !signals_interruption())
        mistakes_add_unknown_names(command, &options, is_valid, error);
    return false;
}

int main(int argc, char **argv)
{
    /* GLib's own messages hold UTF-8, whatever the user's locale. Numbers stay in the C locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    occupy_closed_streams();
    process_spare_inherited();
    bool wants_help =
        argc > 1 && g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, argv[1]);
    if (wants_help && (argc == 2 || argv[2][0] == '-')) {
        print_usage(stdout);
        return EXIT_FINE;
    }
    if (wants_help) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    if (argc == 2 && g_str_equal(argv[1], "--version")) {
        puts("offcheck " VERSION);
        return EXIT_FINE;
    }

    g_autoptr(GError) error = NULL;
    int status = EXIT_FINE;
    if (dispatch(argv, &status, &error) && fflush(stdout) != 0 && errno != EPIPE)
        fail_system(&error, "cannot write to standard output");
    if (signals_interruption()) {
        notice("interrupted by %s", signals_name(signals_interruption()));
        return SIGNAL_EXIT_BASE + signals_interruption();
    }
    if (!error)
        return status;
    notice("%s", error->message);
    return (int)status_of_error(error);
}

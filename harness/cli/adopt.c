#include <string.h>

#include "adopt/adoption.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "cli/mistakes.h"
#include "report/console.h"

static struct {
    char *name;
    GStrv patterns, exclusions, statuses[SIGN_COUNT], outputs[SIGN_COUNT];
    gboolean no_trace;
    GPtrArray *scoped; /* the options that --for applies to, and their values, as they came */
} given;

static gboolean keep_in_order(const char *option, const char *value, void *data G_GNUC_UNUSED,
                              GError **error G_GNUC_UNUSED)
{
    given.scoped = given.scoped ? given.scoped : strings_new();
    strings_add_all(given.scoped, (const char *[]){option, value ? value : "", NULL});
    return TRUE;
}

static bool read_need(Arena *arena, const Adoption *adoption, TestNeeds *needs, const char *option,
                      const char *value, GError **error)
{
    if (g_str_equal(option, "--flags"))
        return adoption_add_flags(arena, value, needs->flags, error);
    if (g_str_equal(option, "--include"))
        return adoption_add_path(arena, adoption, option, value, needs->includes, error);
    if (g_str_equal(option, "--source"))
        return adoption_add_path(arena, adoption, option, value, needs->sources, error);
    if (g_str_equal(option, "--data"))
        return adoption_add_path(arena, adoption, option, value, needs->data, error);
    if (g_str_equal(option, "--env"))
        list_add(needs->env, value);
    else if (g_str_equal(option, "--model"))
        needs->model = value;
    else if (g_str_equal(option, "--timeout"))
        needs->timeout = value;
    else
        needs->has_no_kernel = true;
    return true;
}

static bool read_needs(Arena *arena, Adoption *adoption, GError **error)
{
    TestNeeds *needs = adoption_add_needs(arena, adoption, "*");
    for (Strings pair = given.scoped ? strings_view(given.scoped) : NULL; pair && *pair;
         pair += 2) {
        if (g_str_equal(pair[0], "--for"))
            needs = adoption_add_needs(arena, adoption, pair[1]);
        else if (!read_need(arena, adoption, needs, pair[0], pair[1], error))
            return false;
    }
    return true;
}

static void check(const Options *options, GError **mistakes)
{
    if (options->operands && options->operands[0] && !files_is_folder(options->operands[0]))
        mistakes_add(mistakes, "%s is not a folder", options->operands[0]);
    for (Strings pair = given.scoped ? strings_view(given.scoped) : NULL; pair && *pair;
         pair += 2) {
        if (g_str_equal(pair[0], "--env") && !strchr(pair[1], '='))
            mistakes_add(mistakes, "--env %s: write NAME=VALUE", pair[1]);
        if (g_str_equal(pair[0], "--model") && strings_index(model_names, pair[1]) < 0)
            mistakes_add(mistakes, "--model must be openmp, openacc or none, not '%s'", pair[1]);
    }
}

static void print_counts(const AdoptionCounts *counts)
{
    const RefreshCounts *refresh = &counts->refresh;
    console_print("Adopted %u test%s.\n", counts->tests, text_plural(counts->tests));
    if (refresh->kept)
        console_print("Kept your edits to %u case%s.\n", refresh->kept, text_plural(refresh->kept));
    if (refresh->removed)
        console_print("Removed %u case%s whose test is gone or no longer selected.\n",
                      refresh->removed, text_plural(refresh->removed));
}

static bool adopt(Arena *arena, const Options *options, int *status G_GNUC_UNUSED, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(options->operands[0], NULL);
    g_autofree char *root = g_canonicalize_filename(options->out, NULL);
    g_autofree char *base = g_path_get_basename(folder);
    g_autofree char *name = adoption_safe_name(given.name && *given.name ? given.name : base);
    Adoption adoption = {.folder = folder,
                         .root = root,
                         .name = name,
                         .patterns = (Strings)given.patterns,
                         .exclusions = (Strings)given.exclusions,
                         .needs = arena_list(arena),
                         .traces = !given.no_trace};
    memcpy(adoption.statuses, given.statuses, sizeof adoption.statuses);
    memcpy(adoption.outputs, given.outputs, sizeof adoption.outputs);
    AdoptionCounts counts = {0};
    if (!read_needs(arena, &adoption, error) || !adoption_write(arena, &adoption, &counts, error))
        return false;
    g_autofree char *command =
        text_command((const char *[]){"offcheck", "run", "--root", options->out, "--case",
                                      arena_printf(arena, "%s/*", name), NULL});
    print_counts(&counts);
    console_print("To run them:\n    %s\n", command);
    return true;
}

#define LIST(name, member, value, help)                                                            \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.member, help, value                        \
    }
#define SCOPED(name, value, help)                                                                  \
    {                                                                                              \
        name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, keep_in_order, help, value         \
    }

static const GOptionEntry entries[] = {
    {"name", 0, 0, G_OPTION_ARG_FILENAME, &given.name,
     "Put the cases in ROOT/cases/NAME (default: the name of DIR)", "NAME"},
    LIST("pattern", patterns, "GLOB",
         "Adopt only files that match this (default: every source file)"),
    LIST("exclude", exclusions, "GLOB", "Leave out files that match this"),
    SCOPED("for", "GLOB",
           "Apply any later --model, --flags, --include, --source, --data, --env, --timeout and "
           "--no-kernel only to tests that match this"),
    SCOPED("model", "MODEL", "Build with the flags for openmp (the default), openacc or none"),
    SCOPED("flags", "FLAGS", "Add these flags when compiling and linking"),
    SCOPED("include", "DIR", "Search this folder for headers"),
    SCOPED("source", "FILE", "Compile this file before each test, and link it in"),
    SCOPED("data", "PATH", "Put this file or folder into each test's working folder"),
    SCOPED("env", "NAME=VALUE", "Set this variable when the tests run"),
    SCOPED("timeout", "SECONDS", "Stop a test after this many seconds (default: 60)"),
    {"no-kernel", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, keep_in_order,
     "Accept it if a test's kernels run on the host", NULL},
    LIST("pass-output", outputs[SIGN_PASS], "REGEX", "Fail a test unless its output matches this"),
    LIST("pass-exit", statuses[SIGN_PASS], "N", "Count this exit status as success, like 0"),
    LIST("fail-output", outputs[SIGN_FAIL], "REGEX",
         "Fail a test whose output matches this, whatever its exit status"),
    LIST("skip-output", outputs[SIGN_SKIP], "REGEX",
         "Count a test as skipped if its output matches this"),
    LIST("skip-exit", statuses[SIGN_SKIP], "N",
         "Count a test as skipped if it exits with this status"),
    LIST("device-output", outputs[SIGN_DEVICE], "REGEX",
         "Output that matches this shows that a test ran on the device"),
    LIST("device-exit", statuses[SIGN_DEVICE], "N",
         "This exit status shows that a test passed on the device"),
    LIST("host-output", outputs[SIGN_HOST], "REGEX",
         "Output that matches this shows that a test ran on the host"),
    LIST("host-exit", statuses[SIGN_HOST], "N",
         "This exit status shows that a test passed on the host"),
    {"no-trace", 0, 0, G_OPTION_ARG_NONE, &given.no_trace,
     "Do not ask the offload runtime to print its kernel launches", NULL},
    {0},
};

const Command command_adopt = {
    .name = "adopt",
    .operands = "DIR --out ROOT",
    .least = 1,
    .most = 1,
    .summary =
        "Make a case of each one-file test in a folder, without copying or changing the tests",
    .options = "out",
    .own_options = entries,
    .needs_out =
        "give --out ROOT; the cases are written below ROOT/cases, and ROOT may be a new folder",
    .check = check,
    .run = adopt,
};

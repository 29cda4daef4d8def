#include "probe/trial.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/process.h"
#include "base/text.h"

#define TRIAL_SECONDS 300.0

static bool build(const Installation *installation, Strings model_flags, const char *folder,
                  char **output)
{
    g_autofree char *root = files_shipped_root();
    g_autofree char *source = g_build_filename(root, "cases", "support", "trial.c", NULL);
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add_all(argv, installation->compilers[LANGUAGE_C]);
    strings_add_all(argv, model_flags);
    strings_add_all(argv, (const char *[]){source, "-o", "trial", NULL});
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, installation->build_env);
    environment_set(settings, "TMPDIR", folder);
    return ending_is_success(process_output(
        (ProcessOptions){strings_view(argv), strings_view(settings), folder, TRIAL_SECONDS, NULL},
        output));
}

static void record_libraries(Arena *arena, Installation *installation, const char *folder)
{
    g_autoptr(GPtrArray) argv = strings_new();
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add(argv, "./trial");
    strings_add_all(settings, installation->run.env);
    strings_add(settings, "LD_TRACE_LOADED_OBJECTS=1");
    run_setting_apply(&installation->run, argv, 0, settings);

    g_autofree char *output = NULL;
    process_output(
        (ProcessOptions){strings_view(argv), strings_view(settings), folder, TRIAL_SECONDS, NULL},
        &output);
    g_autoptr(GRegex) line = text_pattern("(?m)^\\t([^/\\s]+) => (.+?)(?: \\(0x\\w+\\))?$", NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *path = g_match_info_fetch(match, 2);
        g_autofree char *real = files_resolve(path);
        json_set_text(installation->facts.libraries, name, real ? real : path);
        const char *runtime = installation->toolchain->runtime_library;
        if (real && runtime && g_pattern_match_simple(runtime, name))
            installation->runtime_dir = arena_own(arena, g_path_get_dirname(path), g_free);
    }
}

static bool read_failure(Arena *arena, const GPtrArray *diagnostics, const char *output,
                         Installation *installation, GError **error)
{
    const ToolchainFacts *facts = &installation->facts;
    const GPtrArray *matches = diagnostics_match(arena, diagnostics, output, NULL);
    for (guint i = 0; matches && i < matches->len; i++) {
        const DiagnosticMatch *match = matches->pdata[i];
        if (match->diagnostic->means == MEANS_NO_OFFLOAD)
            return fail_lacking(error, "%s cannot offload to %s (%s)", facts->compiler,
                                device_kind_names[facts->device->kind],
                                match->diagnostic->cause ? match->diagnostic->cause : match->line);
        if (match->diagnostic->means == MEANS_UNSUPPORTED_ARCH) {
            installation->refusal =
                arena_printf(arena, "%s cannot target %s; --arch picks another (%s)", facts->name,
                             facts->arch ? facts->arch : "its default architecture", match->line);
            break;
        }
    }
    return true;
}

bool trial_run(Arena *arena, const GPtrArray *diagnostics, Installation *installation,
               GError **error)
{
    Strings model_flags = installation->model_flags[MODEL_OPENMP];
    if (!model_flags)
        model_flags = installation->model_flags[MODEL_OPENACC];
    if (!model_flags || !installation->compilers[LANGUAGE_C])
        return true;

    g_autofree char *folder = files_make_temporary(error);
    if (!folder)
        return false;
    g_autofree char *output = NULL;
    bool built = build(installation, model_flags, folder, &output);
    if (built)
        record_libraries(arena, installation, folder);
    files_remove(folder);
    return built || read_failure(arena, diagnostics, output, installation, error);
}

#include "probe/trial.h"

#include <sys/stat.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "catalog/witness.h"
#include "probe/probe_cache.h"
#include "probe/reach.h"

#define BUILD_SECONDS 300.0

/* A container need not show the shipped folder. */
static bool copy_sources(const char *folder, GError **error)
{
    g_autofree char *root = files_shipped_root();
    g_autofree char *support = g_build_filename(root, "cases", "support", NULL);
    return files_copy_if_there(support, folder, "trial.c", error) &&
           files_copy_if_there(support, folder, "offcheck.h", error);
}

/* Only the program is remembered. It runs each time, as the devices and libraries may have changed.
 */
static bool restore_program(Arena *arena, const ProbeKey *key, const char *program)
{
    size_t length = 0;
    const char *bytes = probe_cache_get(arena, key, &length);
    return bytes && files_write(program, bytes, length, NULL) && chmod(program, S_IRWXU) == 0;
}

static void keep_program(const ProbeKey *key, const char *program)
{
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (key && g_file_get_contents(program, &bytes, &length, NULL))
        probe_cache_put(key, bytes, length);
}

static bool build(Arena *arena, const Installation *installation, Strings model_flags,
                  const char *folder, char **output)
{
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add_all(argv, installation->compilers[LANGUAGE_C]);
    strings_add_all(argv, model_flags);
    strings_add_all(argv, (const char *[]){"trial.c", "-o", "trial", NULL});
    const ProbeKey *key = probe_cache_key(arena, installation, strings_view(argv));
    const char *program = arena_printf(arena, "%s/trial", folder);
    if (restore_program(arena, key, program))
        return true;
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add_all(settings, installation->build_env);
    environment_set(settings, "TMPDIR", folder);
    if (!exec_env_output(installation->exec_env, strings_view(argv), strings_view(settings), folder,
                         BUILD_SECONDS, output))
        return false;
    keep_program(key, program);
    return true;
}

static Invocation invocation_of(const Installation *installation)
{
    const RunSetting *run = &installation->run;
    const ExecEnv *exec_env = installation->exec_env;
    return (Invocation){.program = "./trial",
                        .env = run->env,
                        .library_path = run->library_path,
                        .shim = run->glibc ? run->shim : NULL,
                        .glibc = run->glibc,
                        .container = exec_env->container,
                        .host_env = exec_env->host_env,
                        .unset = exec_env->unset};
}

static char *run_trial(const Installation *installation, const char *folder, Strings extra)
{
    Invocation trial = invocation_of(installation);
    return reach_run_trial(&installation->facts, &trial, folder, extra);
}

/* A witness says only "not on the host". If it says so with every GPU hidden, it is of another
 * device, such as LLVM's host plugin, and must not be taken for the GPU that was probed. */
static bool check_target(const Installation *installation, const char *folder, GError **error)
{
    const DeviceReport *device = installation->facts.device;
    if (device->state != DEVICE_STATE_READY)
        return true;
    g_autofree char *hidden = g_strconcat(device_visibility_variable(device->kind), "=", NULL);
    g_autofree char *output = run_trial(installation, folder, (const char *[]){hidden, NULL});
    return witnesses_read(output, 1).on_device == 0 ||
           fail_at(error, installation->toolchain->at,
                   "'device' is %s, but this toolchain's kernels still run on a device when every "
                   "such GPU is hidden, so they must target another kind",
                   device_kind_names[device->kind]);
}

static void record_libraries(Arena *arena, Installation *installation, const char *folder)
{
    g_autofree char *output =
        run_trial(installation, folder, (const char *[]){"LD_TRACE_LOADED_OBJECTS=1", NULL});
    g_autoptr(GRegex) line = text_pattern("^\\t([^/\\s]+) => (.+?)(?: \\(0x\\w+\\))?$", NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(line, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *path = g_match_info_fetch(match, 2);
        const char *real = exec_env_resolve(installation->exec_env, path);
        json_set_text(installation->facts.libraries, name, real ? real : path);
        const char *runtime = installation->toolchain->runtime_library;
        if (real && runtime && g_pattern_match_simple(runtime, name))
            installation->runtime_dir = arena_own(arena, g_path_get_dirname(path), g_free);
    }
}

static bool examine(Arena *arena, Installation *installation, const char *folder, GError **error)
{
    record_libraries(arena, installation, folder);
    ToolchainFacts *facts = &installation->facts;
    if (!device_kind_is_gpu(facts->device->kind))
        return true;
    if (!check_target(installation, folder, error))
        return false;
    Invocation trial = invocation_of(installation);
    installation->own_driver = reach_find_driver(arena, facts, &trial, folder);
    reach_check(arena, facts, &trial, folder);

    char *bytes = NULL;
    gsize length = 0;
    if (g_file_get_contents(arena_printf(arena, "%s/trial", folder), &bytes, &length, NULL))
        installation->trial =
            arena_own(arena, g_bytes_new_take(bytes, length), (GDestroyNotify)g_bytes_unref);
    return true;
}

/* The first error line, or else the last line. */
static const char *first_error_line(Arena *arena, const char *output)
{
    g_autoptr(GRegex) complaint = text_pattern("(?i)^.*\\b(?:error|undefined|cannot)\\b.*$", NULL);
    g_autofree char *first = text_extract(complaint, output);
    g_autofree char *line = text_last_lines(first ? first : output, 1);
    return *line ? arena_text(arena, line) : "it fails with no message";
}

static bool read_failure(Arena *arena, const GPtrArray *diagnostics, const char *output,
                         Installation *installation, GError **error)
{
    const ToolchainFacts *facts = &installation->facts;
    const GPtrArray *matches = diagnostics_match(arena, diagnostics, output, NULL);
    installation->trial_failure = first_error_line(arena, output);
    for (guint i = 0; matches && i < matches->len; i++) {
        const DiagnosticMatch *match = matches->pdata[i];
        if (match->diagnostic->means == MEANS_NO_OFFLOAD)
            return fail_lacking(error, "%s cannot offload to %s (%s)", facts->compiler,
                                device_kind_names[facts->device->kind],
                                match->diagnostic->cause ? match->diagnostic->cause : match->line);
        if (match->diagnostic->means == MEANS_UNSUPPORTED_ARCH) {
            installation->refusal = arena_printf(
                arena, "%s cannot target %s; choose another architecture with --arch (%s)",
                facts->name, facts->arch ? facts->arch : "its default architecture", match->line);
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
    if (!copy_sources(folder, error)) {
        files_remove(folder);
        return false;
    }
    bool usable = build(arena, installation, model_flags, folder, &output)
                      ? examine(arena, installation, folder, error)
                      : read_failure(arena, diagnostics, output, installation, error);
    files_remove(folder);
    return usable;
}

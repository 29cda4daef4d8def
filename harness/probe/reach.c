#include "probe/reach.h"

#include <string.h>

#include "base/environment.h"
#include "base/list.h"
#include "base/process.h"
#include "base/text.h"
#include "probe/drivers.h"

#define TRIAL_SECONDS 300.0
#define NO_DEVICES "offcheck-trial: devices=0\n"

char *reach_run_trial(const ToolchainFacts *facts, const Invocation *trial, const char *folder,
                      Strings extra)
{
    g_autoptr(GPtrArray) env = strings_new();
    strings_add_all(env, trial->env);
    environment_set_all(env, extra);
    Invocation command = *trial;
    command.env = strings_view(env);

    g_autoptr(GPtrArray) argv = strings_new();
    g_autoptr(GPtrArray) own = strings_new();
    g_autoptr(GPtrArray) settings = strings_new();
    invocation_render(&command, argv, own);
    facts_add_set_aside(facts, settings);
    strings_add_all(settings, strings_view(own));
    char *output = NULL;
    process_output((ProcessOptions){.argv = strings_view(argv),
                                    .settings = strings_view(settings),
                                    .folder = folder,
                                    .timeout = TRIAL_SECONDS},
                   &output);
    return output;
}

/* Has the trial count its devices, and the loader tell of each library. PRELOAD may be NULL. */
static char *count_devices(const ToolchainFacts *facts, const Invocation *trial, const char *folder,
                           const char *preload)
{
    Invocation counting = *trial;
    counting.arguments = (const char *[]){"count", NULL};
    return reach_run_trial(facts, &counting, folder,
                           (const char *[]){"LD_DEBUG=libs", "LD_DEBUG_OUTPUT", preload, NULL});
}

/* What the loader's TRACE says of the driver, under any version. BEFORE opens the group to take. */
static const char *in_trace(Arena *arena, DeviceKind kind, const char *before, const char *trace)
{
    const char *soname = device_traits[kind].driver;
    const char *expression =
        arena_printf(arena, "%s%.*s\\.so[.\\d]*)", before, (int)strcspn(soname, "."), soname);
    g_autoptr(GRegex) pattern = text_pattern(expression, NULL);
    return arena_own(arena, text_extract(pattern, trace), g_free);
}

static const char *driver_sought(Arena *arena, DeviceKind kind, const char *trace)
{
    return in_trace(arena, kind, "find library=(", trace);
}

static const char *driver_loaded(Arena *arena, DeviceKind kind, const char *trace)
{
    return in_trace(arena, kind, "calling init: (.*/", trace);
}

const char *reach_find_driver(Arena *arena, const ToolchainFacts *facts, const Invocation *trial,
                              const char *folder)
{
    DeviceKind kind = facts->device->kind;
    if (!device_kind_is_gpu(kind) || facts->device->state != DEVICE_STATE_ABSENT)
        return NULL;
    /* LD_PRELOAD searches the program's RPATH, for a runtime that opens its driver late. */
    g_autofree char *trace = count_devices(
        facts, trial, folder, arena_printf(arena, "LD_PRELOAD=%s", device_traits[kind].driver));
    const char *driver = driver_loaded(arena, kind, trace);
    if (!driver || *driver != '/')
        return NULL;
    g_autoptr(GPtrArray) settings = strings_new();
    facts_add_set_aside(facts, settings);
    strings_add_all(settings, facts->probe_env);
    environment_set(settings, DRIVER_FILE_VARIABLE, driver);
    DeviceState state = device_probe(arena, kind, strings_view(settings), false)->state;
    return state == DEVICE_STATE_ABSENT ? NULL : driver;
}

static const char *explain(Arena *arena, DeviceKind kind, const char *trace)
{
    const char *soname = device_traits[kind].driver;
    const char *sought = driver_sought(arena, kind, trace);
    const char *loaded = driver_loaded(arena, kind, trace);
    if (loaded)
        return arena_printf(arena, "loads the driver %s and finds no device", loaded);
    if (!sought)
        return "never opens the driver, perhaps because its plugin is missing; run 'offcheck "
               "inspect' on one of its programs to find out";
    if (g_str_equal(sought, soname))
        return arena_printf(arena, "cannot load %s where its programs run", soname);
    return arena_printf(arena,
                        "opens %s, which the loader does not find; make that a link to %s in a "
                        "folder on LD_LIBRARY_PATH",
                        sought, soname);
}

void reach_check(Arena *arena, ToolchainFacts *facts, const Invocation *trial, const char *folder)
{
    const DeviceReport *probed = facts->device;
    if (probed->emulated || !facts_has_fitting_gpu(facts))
        return;
    g_autofree char *trace = count_devices(facts, trial, folder, NULL);
    if (!strstr(trace, NO_DEVICES))
        return;
    DeviceReport *report = ARENA_NEW(arena, DeviceReport);
    *report = *probed;
    report->state = DEVICE_STATE_UNREACHABLE;
    report->detail = arena_printf(arena, "a GPU is ready, but the runtime of %s %s", facts->name,
                                  explain(arena, probed->kind, trace));
    facts->device = report;
}

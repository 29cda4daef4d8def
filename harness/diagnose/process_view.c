#include "diagnose/process_view.h"

#include <sched.h>
#include <string.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "inspect/inspection.h"
#include "probe/device.h"
#include "shim/shield.h"

#define BEARS_ON_OFFLOAD                                                                           \
    "^(?!(CUDA|HSA|HIP)_(HOME|ROOT|PATH|DIR|VERSION)$)"                                            \
    "(LD_|(OMP|GOMP|GOACC|ACC|GCN|KMP|LIBOMPTARGET|NVCOMPILER_ACC|CUDA|HSA|ROCR|HIP)_|GPU_"        \
    "DEVICE_ORDINAL$)"

static const char *const rank_variables[] = {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK",
                                             "SLURM_PROCID", NULL};

/* The environment as the launcher gave it. The shim's own LD_LIBRARY_PATH is not part of it. */
static GStrv restore_environment(void)
{
    g_auto(GStrv) now = g_get_environ();
    g_autoptr(GPtrArray) given = strings_new();
    FOR_STRINGS (setting, now)
        if (!g_str_has_prefix(setting, "LD_"))
            strings_add(given, g_str_has_prefix(setting, SHIELD_PREFIX)
                                   ? setting + strlen(SHIELD_PREFIX)
                                   : setting);
    return g_strdupv((char **)given->pdata);
}

static json_t *bearing_variables(GStrv environment)
{
    json_t *variables = json_object();
    FOR_STRINGS (setting, environment) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        if (parts[0] && parts[1] && text_matches(BEARS_ON_OFFLOAD, parts[0]) &&
            !secrets_is_name(parts[0])) {
            g_autofree char *value = secrets_mask(NULL, parts[1]);
            json_set_text(variables, parts[0], value);
        }
    }
    return variables;
}

static void observe_cpus(json_t *view)
{
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    g_autoptr(GHashTable) cores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) list = g_string_new("");
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        if (cpu == 0 || !CPU_ISSET(cpu - 1, &allowed))
            g_string_append_printf(list, "%s%d", list->len ? "," : "", cpu);
        else if (!CPU_ISSET(cpu + 1, &allowed))
            g_string_append_printf(list, "-%d", cpu);
        g_autofree char *path =
            g_strdup_printf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu);
        char *siblings = NULL;
        g_hash_table_add(cores, g_file_get_contents(path, &siblings, NULL, NULL)
                                    ? siblings
                                    : g_steal_pointer(&path));
    }
    json_set_text(view, "cpus", list->str);
    json_object_set_new(view, "cpu_count", json_integer(CPU_COUNT(&allowed)));
    json_object_set_new(view, "core_count", json_integer(g_hash_table_size(cores)));
}

static const char *const device_choosers[] = {"omp_set_default_device",
                                              "omp_set_default_device_",
                                              "acc_set_device_num",
                                              "acc_set_device_num_h_",
                                              "omp_get_num_devices",
                                              "omp_get_num_devices_",
                                              "cudaSetDevice",
                                              "hipSetDevice",
                                              NULL};

static const char *const thread_users[] = {"GOMP_parallel",
                                           "GOMP_parallel_sections",
                                           "GOMP_parallel_loop_nonmonotonic_dynamic",
                                           "GOMP_parallel_reductions",
                                           "__kmpc_fork_call",
                                           "omp_get_max_threads",
                                           "omp_get_max_threads_",
                                           "omp_get_num_procs",
                                           "omp_get_num_procs_",
                                           NULL};

static bool calls_any(const Program *program, Strings names)
{
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        FOR_STRINGS (name, runtime_kind_of(loaded) == RUNTIME_NONE ? names : NULL)
            if (binary_imports(loaded->binary, name))
                return true;
    return false;
}

static void observe_program(Arena *arena, json_t *view, const char *name, GStrv environment)
{
    InspectSetting setting = inspect_setting_from(environment);
    g_autoptr(GError) cause = NULL;
    g_autofree char *found =
        strchr(name, '/') ? NULL : files_find_program(name, g_environ_getenv(environment, "PATH"));
    const InspectedFile *inspected =
        inspected_file_read(arena, &setting, found ? found : name, &cause);
    if (!inspected || !inspected->program) {
        json_set_text(view, "trouble",
                      cause ? cause->message : arena_printf(arena, "%s is not a program", name));
        return;
    }
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    list_add(inputs, inspected);
    /* The probe is this program again, so the rank's own path comes after what that needs. */
    g_autoptr(GPtrArray) probe_env = strings_new();
    environment_extend_path(probe_env, "LD_LIBRARY_PATH", NULL, setting.loader.library_path);
    const GPtrArray *gpus = inspect_probe_archs(arena, inputs, strings_view(probe_env), &setting);
    if (gpus) {
        g_autoptr(GPtrArray) names = strings_new();
        FOR_EACH (const Device, gpu, gpus)
            strings_add(names, gpu->uuid ? gpu->uuid : arena_printf(arena, "GPU %u", names->len));
        json_object_set_new(view, "gpus", json_texts(strings_view(names)));
    }
    json_object_set_new(view, "file", inspected_file_to_json(inspected));
    json_object_set_new(view, "chooses_device",
                        json_boolean(calls_any(inspected->program, device_choosers)));
    json_object_set_new(view, "has_threads",
                        json_boolean(calls_any(inspected->program, thread_users)));
    json_object_set_new(view, "uses_a_runtime",
                        json_boolean(program_uses_a_runtime(inspected->program)));
    json_object_set_new(view, "findings",
                        findings_to_json(inspect_findings(arena, &setting, inputs)));
}

json_t *process_view_observe(const char *program)
{
    g_autoptr(Arena) arena = arena_new();
    g_auto(GStrv) environment = restore_environment();
    const char *rank = NULL;
    FOR_STRINGS (variable, rank_variables)
        rank = rank ? rank : g_environ_getenv(environment, variable);
    json_t *view = json_pack("{so sI so}", "node", json_text(g_get_host_name()), "rank",
                             (json_int_t)(rank ? g_ascii_strtoll(rank, NULL, 10) : -1),
                             "environment", bearing_variables(environment));
    observe_cpus(view);
    observe_program(arena, view, program, environment);
    return view;
}

ProcessView *process_view_from_json(Arena *arena, const json_t *object)
{
    ProcessView *view = ARENA_NEW(arena, ProcessView);
    *view = (ProcessView){
        .node = json_copy_text(arena, object, "node"),
        .rank = json_get_integer(object, "rank"),
        .environment = json_keep_object(arena, object, "environment"),
        .cpus = json_copy_text(arena, object, "cpus"),
        .cpu_count = (guint)json_get_integer(object, "cpu_count"),
        .core_count = (guint)json_get_integer(object, "core_count"),
        .gpus = json_object_get(object, "gpus") ? json_get_texts(arena, object, "gpus") : NULL,
        .chooses_device = json_is_true(json_object_get(object, "chooses_device")),
        .uses_a_runtime = json_is_true(json_object_get(object, "uses_a_runtime")),
        .has_threads = json_is_true(json_object_get(object, "has_threads")),
        .file = json_keep_object(arena, object, "file"),
        .findings = findings_from_json(arena, json_object_get(object, "findings")),
        .trouble = json_copy_text(arena, object, "trouble"),
    };
    return view->node && view->cpus ? view : NULL;
}

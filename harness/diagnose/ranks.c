/* Ranks report through files, as a launcher may mix their output in the middle of a line. The
 * folder is in the user's cache, which unlike TMPDIR is shared between a cluster's nodes. */
#include "diagnose/ranks.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "base/process.h"
#include "base/text.h"
#include "inspect/dynamic.h"
#include "probe/cache.h"
#include "shim/shield.h"

enum { LINES_SHOWN = 15 };

/* The ranks are only offcheck, so Open MPI's refusal to run as root would protect nothing. */
static const char *const launcher_settings[] = {"OMPI_ALLOW_RUN_AS_ROOT=1",
                                                "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1", NULL};

bool ranks_report(const char *folder, const char *program, GError **error)
{
    g_autoptr(json_t) view = process_view_observe(program);
    g_autofree char *text = json_line(view);
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return files_write(path, text, strlen(text), error);
}

static int by_rank(const void *left, const void *right)
{
    const ProcessView *first = *(const ProcessView *const *)left;
    const ProcessView *second = *(const ProcessView *const *)right;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

static GPtrArray *read_views(Arena *arena, const char *folder)
{
    GPtrArray *views = arena_list(arena);
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        g_autoptr(json_t) object = json_load_file(path, 0, NULL);
        const ProcessView *view = process_view_from_json(arena, object);
        if (view)
            list_add(views, view);
    }
    g_ptr_array_sort(views, by_rank);
    return views;
}

GPtrArray *ranks_observe(Arena *arena, Strings launcher, const char *program, GError **error)
{
    g_autofree char *top = cache_top();
    g_autofree char *folder = g_build_filename(top, "doctor-XXXXXX", NULL);
    if (!files_make_folder(top, NULL) || !g_mkdtemp(folder)) {
        fail_system(error,
                    "the ranks need a shared folder for their reports. Set OFFCHECK_CACHE to one, "
                    "because offcheck cannot write to %s",
                    top);
        return NULL;
    }
    g_autofree char *shim = files_beside_self("offcheck-shim");
    const char *own_path = g_getenv("LD_LIBRARY_PATH");
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add_all(argv, launcher);
    strings_add_all(argv, (const char *[]){shim, SHIELD_OPTION,
                                           arena_printf(arena, "=%s", own_path ? own_path : ""),
                                           files_self(), "report-rank", folder, program, NULL});
    g_autofree char *output = NULL;
    Ending ending = process_output(
        (ProcessOptions){.argv = strings_view(argv), .settings = launcher_settings}, &output);
    GPtrArray *views = read_views(arena, folder);
    files_remove(folder);
    if (ending_is_success(ending) && views->len > 0)
        return views;

    g_autofree char *how = ending_describe(ending);
    g_autofree char *last = text_last_lines(output, LINES_SHOWN);
    fail(error, "%s: %s, and %u rank%s reported back%s%s", (const char *)argv->pdata[0], how,
         views->len, text_plural(views->len), *last ? "\n" : "", last);
    return NULL;
}

static bool check_direct(Arena *arena, const ProcessView *view, Strings command, GError **error)
{
    if (view->trouble)
        return fail(error, "%s", view->trouble);
    FOR_STRINGS (argument, view->uses_a_runtime ? NULL : command + 1)
        if (dynamic_read(arena, argument))
            return fail(error,
                        "%s does not load an OpenMP runtime. If it is only a wrapper that starts "
                        "%s, make it part of --launcher",
                        command[0], argument);
    return true;
}

const ProcessView *ranks_observe_direct(Arena *arena, Strings command, GError **error)
{
    const GPtrArray *views = ranks_observe(arena, NULL, command[0], error);
    return views && check_direct(arena, views->pdata[0], command, error) ? views->pdata[0] : NULL;
}

#include "intake/new_case.h"

#include "base/files.h"
#include "base/list.h"
#include "base/ownership.h"
#include "base/text.h"
#include "triage/reference.h"

#define CASE_NAME "^(?!support(/|\\z))\\w[\\w.+-]*(/\\w[\\w.+-]*)*\\z"

static Strings roots_of(Arena *arena, const NewCase *new_case)
{
    static const char *const parts[] = {"cases", "toolchains", "expected", "runtimes", NULL};
    g_autoptr(GPtrArray) roots = strings_new();
    strings_add_all(roots, new_case->activation ? new_case->activation->roots : NULL);
    strings_add_all(roots, new_case->given_roots);
    FOR_STRINGS (part, parts)
        if (files_exist(arena_printf(arena, "%s/%s", new_case->root, part)))
            strings_add(roots, new_case->root);
    return arena_strings(arena, roots);
}

static bool check_name(const Catalog *catalog, const char *name, const char *folder, GError **error)
{
    if (!text_matches(CASE_NAME, name))
        return fail(error,
                    "'%s' cannot name a case; use letters, digits and / . + - _, as in site/solver",
                    name);
    if (files_exist(folder))
        return fail(error, "%s already exists; choose another name for the case", folder);
    g_autofree char *below = g_strconcat(name, "/", NULL);
    FOR_EACH (const Case, other, catalog->cases) {
        g_autofree char *inside = g_strconcat(other->name, "/", NULL);
        if (g_str_has_prefix(below, inside) || g_str_has_prefix(inside, below))
            return fail(error,
                        "there is a case %s already, and one case cannot lie inside another or "
                        "share its name; choose another name",
                        other->name);
    }
    return true;
}

bool new_case_begin(Arena *arena, NewCase *new_case, GError **error)
{
    new_case->env = arena_own(arena, g_get_environ(), (GDestroyNotify)g_strfreev);
    new_case->activation = activation_leave(arena);
    new_case->folder = arena_printf(arena, "%s/cases/%s", new_case->root, new_case->name);
    new_case->roots = roots_of(arena, new_case);
    new_case->catalog = catalog_load(arena, new_case->roots, error);
    return new_case->catalog &&
           check_name(new_case->catalog, new_case->name, new_case->folder, error);
}

/* For --like-host it runs the program, with INSTALLATION or else with a toolchain that fits LINE.
 */
static bool add_conventions(Arena *arena, const NewCase *new_case, EditableCase *editable,
                            const Installation *installation, const CommandLine *line,
                            GError **error)
{
    if (json_object_size(new_case->conventions) > 0)
        reference_set(arena, editable, arena_own(arena, json_line(new_case->conventions), g_free));
    if (!reference_is_wanted(editable))
        return true;
    if (line->model == MODEL_NONE)
        return fail(error, "--like-host compares with a build without offloading, but this build "
                           "has no OpenMP or OpenACC flag");
    Runner runner = {.catalog = new_case->catalog,
                     .installation = installation ? installation
                                                  : new_case_find_toolchain(arena, new_case, line),
                     .jobs = new_case->jobs,
                     .case_name = new_case->name};
    if (!runner.installation)
        return fail(error,
                    "--like-host must run the program, but no toolchain on this machine has the "
                    "compiler %s; add --toolchain NAME",
                    line->compiler);
    notice("running the program twice without offloading, to record its output");
    HostKind kind = HOST_WITH_RUNTIME;
    return reference_settle(arena, &runner, editable, &kind, error);
}

static bool write_case(Arena *arena, NewCase *new_case, const EditableCase *editable,
                       GError **error)
{
    if (!ownership_make_folder(new_case->folder, error))
        return false;
    g_autoptr(GPtrArray) roots = strings_new();
    strings_add_all(roots, new_case->roots);
    strings_add(roots, new_case->root);
    new_case->catalog = editable_write(arena, editable, SIDE_BOTH, new_case->folder, error)
                            ? catalog_load(arena, strings_view(roots), error)
                            : NULL;
    /* A case that does not load would keep the whole root from loading. */
    if (!new_case->catalog)
        files_remove(new_case->folder);
    return new_case->catalog != NULL;
}

/* With --toolchain, the build is watched as if under exec. */
static bool settle_toolchain(Arena *arena, const NewCase *new_case, WatchRequest *request,
                             GError **error)
{
    const Activation *activation = new_case->activation;
    ToolchainRequest wanted = new_case->toolchain;
    if (!wanted.names && !activation)
        return !wanted.emulate || request->command ||
               fail(error, "--emulate needs a toolchain; add --toolchain NAME, or run this under "
                           "offcheck exec");
    const char *const inherited[] = {activation ? activation->toolchain : NULL, NULL};
    if (!wanted.names) {
        wanted.names = inherited;
        wanted.archs = wanted.archs ? wanted.archs : activation->archs;
        wanted.emulate |= activation->emulates;
    }
    ActiveToolchain entered;
    if (!enter_toolchain(arena, &wanted, new_case->roots, &entered, error))
        return false;
    request->installation = entered.installation;
    if (entered.installation->exec_env->container)
        return request->command ||
               fail(error, "%s runs in a container, where a build cannot be watched",
                    wanted.names[0]);
    g_autoptr(GPtrArray) unwrapped = strings_new();
    if (new_case->toolchain.names || new_case->toolchain.emulate)
        request->env =
            arena_own(arena, activation_wrap(entered.activation, entered.installation, unwrapped),
                      (GDestroyNotify)g_strfreev);
    return true;
}

static bool leave_out(Section *section, const char *unwanted)
{
    g_autofree char *setting = g_strconcat(unwanted, "=", NULL);
    bool is_found = false;
    FOR_EACH (const CaseKey, case_key, section->keys) {
        FOR_EACH (Piece, piece, case_key->pieces) {
            g_autoptr(GString) typed = g_string_new(piece->text);
            g_string_replace(typed, "$case_dir/", "", 0);
            if (case_key->form == FORM_ENV
                    ? g_str_has_prefix(piece->text, setting)
                    : *unwanted == '-' && g_str_equal(typed->str, unwanted)) {
                piece->sides = SIDE_FAILING;
                is_found = true;
            }
        }
    }
    return is_found;
}

static bool add_control(EditableCase *editable, Strings without, GError **error)
{
    FOR_STRINGS (unwanted, without) {
        bool is_found = leave_out(editable->run, unwanted);
        FOR_EACH (Section, entry, editable->build)
            is_found |= leave_out(entry, unwanted);
        if (!is_found)
            return fail(error,
                        "--without %s: the case has no such flag or variable; offload flags that "
                        "the toolchain supplies cannot be left out",
                        unwanted);
    }
    return true;
}

const DraftedCase *new_case_watch(Arena *arena, NewCase *new_case, WatchRequest *request,
                                  GError **error)
{
    request->catalog = new_case->catalog;
    request->env = new_case->env;
    if (!settle_toolchain(arena, new_case, request, error))
        return NULL;
    const DraftedCase *watched = watch_project(arena, request, error);
    bool written = watched && add_control(watched->editable, new_case->without, error) &&
                   add_conventions(arena, new_case, watched->editable, request->installation,
                                   &watched->line, error) &&
                   write_case(arena, new_case, watched->editable, error);
    return written ? watched : NULL;
}

const Installation *new_case_find_toolchain(Arena *arena, const NewCase *new_case,
                                            const CommandLine *line)
{
    const Catalog *catalog = new_case->catalog;
    const Installation *best = NULL;
    FOR_EACH (const char, name, line->toolchains) {
        const Installation *found =
            installation_find(arena, catalog, catalog_toolchain(catalog, name),
                              (const char *[]){line->arch, NULL}, NULL);
        if (found && !found->root)
            return found;
        best = best ? best : found;
    }
    return best;
}

static const char *free_run_folder(Arena *arena, const NewCase *new_case)
{
    const char *first = arena_printf(arena, "%s/runs/%s", new_case->root, new_case->name);
    const char *folder = first;
    for (guint number = 2; files_exist(folder); number++)
        folder = arena_printf(arena, "%s-%u", first, number);
    return folder;
}

const Report *new_case_run(Arena *arena, const NewCase *new_case, const Installation *installation,
                           const char **folder, GError **error)
{
    Runner runner = {.catalog = new_case->catalog,
                     .installation = installation,
                     .repeats = 1,
                     .jobs = new_case->jobs};
    const GPtrArray *cases = catalog_select_cases(
        arena, new_case->catalog, (const char *[]){new_case->name, NULL}, NULL, error);
    *folder = free_run_folder(arena, new_case);
    notice("running the case with %s", installation->facts.name);
    return cases ? runner_run(arena, &runner, cases->pdata[0], *folder, error) : NULL;
}

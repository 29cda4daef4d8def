#include "triage/failing_cell.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "report/digest.h"
#include "run/stored.h"
#include "store/folder.h"
#include "store/replay.h"

enum { CELLS_LISTED = 8 };

static bool refuse_several(Arena *arena, const Report *report, const char *wanted,
                           const GPtrArray *failing, GError **error)
{
    g_autoptr(GString) names = g_string_new("");
    for (guint i = 0; i < MIN(failing->len, CELLS_LISTED); i++)
        g_string_append_printf(
            names, "\n  %s",
            digest_cell_name(arena, report, ((const Judgement *)failing->pdata[i])->cell));
    return fail(error, "'%s' matches %u failing cells; name one:%s%s", wanted, failing->len,
                names->str, failing->len > CELLS_LISTED ? "\n  ..." : "");
}

static bool pick_cell(Arena *arena, FailingCell *subject, const char *wanted, GError **error)
{
    const GPtrArray *cells = digest_find_cells(arena, subject->report, wanted, error);
    if (!cells)
        return false;
    GPtrArray *failing = arena_list(arena);
    FOR_EACH (const Judgement, judgement, cells)
        if (outcome_is_failure(&judgement->outcome) && judgement->verdict != VERDICT_ERROR)
            list_add(failing, judgement);
    const Judgement *first = cells->pdata[0];
    if (failing->len == 0 && cells->len == 1)
        return fail(error, "%s does not fail: its verdict is %s (%s)", first->cell->id,
                    verdict_names[first->verdict], first->reason);
    if (failing->len == 0)
        return fail(error, "none of the %u cells that match '%s' fails", cells->len, wanted);
    subject->judgement = failing->pdata[0];
    return failing->len == 1 || refuse_several(arena, subject->report, wanted, failing, error);
}

static bool read_copies(Arena *arena, FailingCell *subject, GError **error)
{
    const Run *run = subject->report->run;
    const Cell *cell = subject->judgement->cell;
    subject->copied_roots = arena_list(arena);
    list_add(subject->copied_roots, run->folder);
    for (guint i = 0; run->roots[i]; i++)
        list_add(subject->copied_roots, arena_own(arena, folder_copy_of_root(run, i + 1), g_free));

    bool has_toolchain = false;
    FOR_EACH (const char, root, subject->copied_roots)
        has_toolchain |=
            files_exist(arena_printf(arena, "%s/toolchains/%s.yaml", root, cell->toolchain->name));
    if (!has_toolchain ||
        !files_is_folder(failing_cell_cases_path(arena, subject, cell->case_name)))
        return fail(error, "the run folder %s no longer holds its copy of %s", run->folder,
                    has_toolchain ? cell->case_name : cell->toolchain->name);
    const Case *reproducer = case_load(
        arena, cell->case_name, failing_cell_cases_path(arena, subject, cell->case_name), NULL);
    subject->reduced_from = reproducer ? reproducer->reduced_from : NULL;
    subject->toolchain = toolchain_load(arena, subject->copied_roots, cell->toolchain->name, error);
    return subject->toolchain != NULL;
}

/* A mistake in some other case of today's catalogue must not keep an old run from being read. */
static const Catalog *load_surroundings(Arena *arena, Strings site_roots, GError **error)
{
    Catalog *catalog = catalog_load_runtimes(arena, site_roots, error);
    return catalog && knowledge_load(arena, catalog->roots, &catalog->knowledge, error) ? catalog
                                                                                        : NULL;
}

const FailingCell *failing_cell_open(Arena *arena, const char *folder, const char *name,
                                     Strings roots, GError **error)
{
    const Run *run = replay_run(arena, folder, error);
    if (!run)
        return NULL;
    FailingCell *subject = ARENA_NEW(arena, FailingCell);
    if (!(subject->catalog =
              load_surroundings(arena, stored_site_roots(arena, run, roots), error)) ||
        !(subject->report = report_make(arena, run, &subject->catalog->knowledge, error)) ||
        !pick_cell(arena, subject, name, error) || !read_copies(arena, subject, error))
        return NULL;

    subject->symptom = symptom_of(arena, run, subject->judgement);
    FOR_EACH (const Judgement, judgement, subject->report->judgements)
        if (judgement->cell == subject->judgement->cell->control && !judgement->cell->skip)
            subject->control = judgement;
    return subject;
}

const char *failing_cell_cases_path(Arena *arena, const FailingCell *subject, const char *name)
{
    return arena_printf(arena, "%s/cases/%s", subject->report->run->folder, name);
}

bool failing_cell_came_from(const FailingCell *subject, const Cell *cell)
{
    g_autofree char *start = g_strconcat(cell->case_name, "/", NULL);
    if (!subject->reduced_from || !g_str_has_prefix(subject->reduced_from, start))
        return false;
    const char *after_toolchain = strchr(subject->reduced_from + strlen(start), '/');
    g_autofree char *axes = cell_axes_text(cell);
    return g_str_equal(after_toolchain ? after_toolchain + 1 : "", axes);
}

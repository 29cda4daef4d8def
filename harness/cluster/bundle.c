/* Making a bundle. */
#include "cluster/bundle.h"

#include <gnu/libc-version.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "base/ownership.h"
#include "cluster/bundle_tools.h"
#include "cluster/portable.h"
#include "probe/kept_ptx.h"
#include "run/lifecycle.h"
#include "store/folder.h"
#include "store/journal.h"

#define STEPS "steps/"

/* Makes INSTALLATION plan its steps for a bundle. */
static Bundle redirect(Arena *arena, Installation *installation)
{
    Bundle bundle = {.installation = installation, .direct = installation->run};
    g_auto(GStrv) folders = g_strsplit(installation->run.library_path, ":", -1);
    g_autoptr(GString) path = g_string_new("");
    FOR_STRINGS (folder, folders)
        g_string_append_printf(path, BUNDLE_HOST "%s:", folder);
    g_string_append(path, BUNDLE_PATH "/system");

    installation->outside = BUNDLE_HOST;
    installation->run.library_path = arena_text(arena, path->str);
    installation->run.glibc = BUNDLE_PATH "/glibc";
    installation->run.shim = BUNDLE_PATH "/bin/offcheck-shim";
    return bundle;
}

/* Makes the folder that the run is built in, inside the payload. */
static const char *make_run_folder(Arena *arena, const Bundle *bundle, GError **error)
{
    const char *folder = arena_printf(arena, "%s/built", bundle->payload);
    const char *link = arena_printf(arena, "%s/" BUNDLE_LINK "/host", folder);
    bool made = files_make_folder(arena_printf(arena, "%s/" BUNDLE_LINK, folder), error) &&
                (symlink("/", link) == 0 || fail_system(error, "cannot make %s", link));
    return made ? folder : NULL;
}

static bool will_run(const Cell *cell)
{
    FOR_EACH (const Step, step, cell->builds)
        if (!ending_is_success(step->result.ending))
            return false;
    return cell->runs->len > 0;
}

static bool gather_cells(Arena *arena, const Bundle *bundle, const Run *run, Libraries *libraries,
                         guint *skipped, GError **error)
{
    g_autoptr(GHashTable) launchers = g_hash_table_new(NULL, NULL);
    FOR_EACH (Cell, cell, run->plan.cells) {
        if (!will_run(cell))
            continue;
        const Tool *launcher = NULL;
        FOR_EACH (Step, step, cell->runs)
            launcher = portable_adapt(arena, bundle->installation->tools, step);
        const char *objection = launcher && launcher->launcher.cannot
                                    ? launcher->launcher.cannot
                                    : portable_check(arena, run, cell, libraries);
        if (objection) {
            cell_give_up(cell, objection);
            (*skipped)++;
        } else if (launcher && g_hash_table_add(launchers, (void *)launcher) &&
                   !bundle_tools_add_launcher(arena, bundle, launcher, libraries, error)) {
            return false;
        }
    }
    FOR_EACH (const Word, name, bundle->installation->toolchain->opens)
        libraries_add_name(libraries, name->text);
    return true;
}

/* Adds each "steps/N" that WORD holds to the set FOLDERS. */
static void add_step_folders(Arena *arena, const char *word, GHashTable *folders)
{
    for (const char *at = word; (at = strstr(at, STEPS)); at++) {
        size_t length = strlen(STEPS) + strspn(at + strlen(STEPS), G_CSET_DIGITS);
        if (at[length] == '/')
            g_hash_table_add(folders, (char *)arena_printf(arena, "%.*s", (int)length, at));
    }
}

/* Objects and archives are not needed on the node, unless a run step names one. */
static void drop_intermediates(Arena *arena, const Run *run)
{
    GHashTable *named = arena_table(arena);
    FOR_EACH (const Step, step, run->plan.steps)
        FOR_STRINGS (word, step->kind == STEP_RUN ? step->argv : NULL)
            add_step_folders(arena, word, named);
    FOR_EACH (const Step, step, run->plan.steps)
        if (step->kind < STEP_LINK && g_str_has_prefix(step->folder, STEPS) &&
            !g_hash_table_contains(named, step->folder))
            files_remove(arena_printf(arena, "%s/%s", run->folder, step->folder));
}

/* run.sh uses the node's own glibc wherever that is at least as new. */
static bool write_glibc_versions(Arena *arena, const Bundle *bundle, GError **error)
{
    const char *own = gnu_get_libc_version();
    const char *programs =
        bundle->direct.glibc ? json_get_text(bundle->installation->facts.packages, "libc6") : own;
    return files_write(arena_printf(arena, "%s/host-glibc/version", bundle->payload), own,
                       strlen(own), error) &&
           files_write(arena_printf(arena, "%s/glibc/version", bundle->payload), programs,
                       strcspn(programs, "-"), error);
}

/* On the node it tells whether the toolchain's runtime reaches the GPU. */
static bool add_trial(Arena *arena, const Bundle *bundle, const Run *run, GError **error)
{
    if (!bundle->installation->trial)
        return true;
    gsize length = 0;
    const char *bytes = g_bytes_get_data(bundle->installation->trial, &length);
    const char *folder = arena_printf(arena, "%s/" BUNDLE_TRIAL_FOLDER, run->folder);
    const char *path = arena_printf(arena, "%s/trial", folder);
    return files_make_folder(folder, error) &&
           files_write_durably(path, bytes, length, 0755, error);
}

static bool rewrite_journal(Arena *arena, const Run *run, GError **error)
{
    files_remove(arena_printf(arena, "%s/" JOURNAL_FILE, run->folder));
    g_autoptr(Journal) journal = journal_create(run->folder, error);
    return journal && journal_write_plan(journal, run, error);
}

static bool compress(const Bundle *bundle, GError **error)
{
    static const char *const argv[] = {
        "tar",         "--create",     "--file=payload.part", "--use-compress-program=xz -T0",
        "--sort=name", "--mode=go+rX", "--directory=payload", ".",
        NULL};
    notice("compressing the bundle");
    Ending ending = process_run(&(ProcessOptions){.argv = argv, .folder = bundle->folder});
    g_autofree char *how = ending_describe(ending);
    g_autofree char *part = g_build_filename(bundle->folder, "payload.part", NULL);
    g_autofree char *whole = g_build_filename(bundle->folder, "payload.tar.xz", NULL);
    if (!ending_is_success(ending))
        return fail_machine(error, "cannot pack the bundle: tar: %s", how);
    files_remove(bundle->payload);
    return rename(part, whole) == 0 || fail_system(error, "cannot make %s", whole);
}

/* Skips the cells that would not be the same on another node, gathers what the others need, and
 * packs it all. */
static bool pack(Arena *arena, const Bundle *bundle, Run *run, guint *skipped, GError **error)
{
    files_remove(arena_printf(arena, "%s/" BUNDLE_LINK, run->folder));
    Libraries *libraries = libraries_new(arena, bundle->payload, bundle->direct.library_path,
                                         bundle->direct.glibc, error);
    if (!libraries)
        return false;
    bool gathered = bundle_tools_add_harness(arena, bundle, libraries, error) &&
                    gather_cells(arena, bundle, run, libraries, skipped, error);
    if (!libraries_finish(libraries, gathered ? error : NULL) || !gathered)
        return false;
    drop_intermediates(arena, run);
    return add_trial(arena, bundle, run, error) && write_glibc_versions(arena, bundle, error) &&
           rewrite_journal(arena, run, error) && compress(bundle, error);
}

/* A compile error is a result, and travels with the bundle. A fault of this machine is not. */
static bool check_builds(const Report *report, GError **error)
{
    FOR_EACH (const Judgement, judgement, report->judgements) {
        const Outcome *outcome = &judgement->outcome;
        bool is_own = outcome->kind == OUTCOME_NOTHING || outcome->machine_fault;
        if (judgement->verdict == VERDICT_ERROR && is_own && outcome->step &&
            outcome->step->kind != STEP_RUN) {
            return fail_machine(error, "%s could not be built on this machine: %s",
                                judgement->cell->id, judgement->reason);
        }
    }
    return report->status.counts[VERDICT_SKIP] < report->judgements->len ||
           fail(error,
                "there is nothing to bundle, because every selected cell would be skipped. The "
                "reason for the first is: %s",
                ((const Judgement *)report->judgements->pdata[0])->reason);
}

/* Removes an incomplete bundle. */
static void discard(Arena *arena, const char *folder)
{
    static const char *const parts[] = {"payload", "payload.part", "unpack", "run.sh", NULL};
    FOR_STRINGS (part, parts)
        files_remove(arena_printf(arena, "%s/%s", folder, part));
}

static bool check_toolchain(Arena *arena, const Catalog *catalog, Strings names, GError **error)
{
    const GPtrArray *selected = catalog_select_toolchains(arena, catalog, names, error);
    if (!selected)
        return false;
    const Toolchain *toolchain = selected->pdata[0];
    if (toolchain->container->len > 0)
        return fail(error,
                    "%s cannot be bundled, as its programs run in a container; take the "
                    "image to the node and use 'offcheck run' there",
                    toolchain->name);
    return toolchain->modules->len == 0 ||
           fail(error,
                "%s cannot be bundled, as its programs run under this machine's modules; "
                "give its install folder as 'prefix' in the toolchain's file instead, or use "
                "--slurm",
                toolchain->name);
}

static bool build(Lifecycle *life, Run *run, const Selection *selection, GError **error)
{
    bool built = lifecycle_begin(life, run, lifecycle_copy_selection, selection, error) &&
                 lifecycle_finish(life, &selection->catalog->knowledge, error) &&
                 check_builds(life->report, error);
    lifecycle_clear(life);
    return built;
}

bool bundle_make(Arena *arena, const RunRequest *request, BundleSummary *summary, GError **error)
{
    if (!g_str_equal(host_processor(), PACKAGED_PROCESSOR))
        return fail(error,
                    "bundles are for " PACKAGED_PROCESSOR " only, and this machine is %s; use "
                    "--slurm, or 'offcheck run' on the node",
                    host_processor());
    Selection selection;
    if (!request_select_cases(arena, request, &selection, error) ||
        !check_toolchain(arena, selection.catalog, request->toolchains.names, error) ||
        !folder_check_free(request->out, error) ||
        !request_select_toolchains(arena, request, &selection, error) ||
        /* Its node may ask for the software device, and cannot build again. */
        !kept_ptx_install(arena, selection.installations->pdata[0], error))
        return false;

    Bundle bundle = redirect(arena, selection.installations->pdata[0]);
    Lifecycle life = {.arena = arena, .request = *request, .mode = RUN_BUILDS_ONLY};
    Run *run = lifecycle_plan(&life, &selection, error);
    if (!run || !(bundle.folder = folder_make(arena, request->out, error)))
        return false;
    /* If two processes race for the folder, only the one that makes this may fill or clear it. */
    bundle.payload = arena_printf(arena, "%s/payload", bundle.folder);
    if (!ownership_make_folder(bundle.payload, error))
        return false;

    *summary = (BundleSummary){run->plan.cells->len, 0, bundle.installation->facts.arch};
    life.folder = make_run_folder(arena, &bundle, error);
    if (life.folder && build(&life, run, &selection, error) &&
        pack(arena, &bundle, run, &summary->skipped, error))
        return true;
    discard(arena, bundle.folder);
    return false;
}

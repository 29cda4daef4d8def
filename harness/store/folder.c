#include "store/folder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "probe/installation.h"
#include "store/journal.h"

/* Reports get published, so these stay out even where a recorded prefix covers them. */
#define SECRET_NAME "TOKEN|SECRET|PASSW|CREDENTIAL|LICENSE|AUTH|KEY|JWT"

bool folder_check_free(const char *folder, GError **error)
{
    g_autofree char *journal = g_build_filename(folder, JOURNAL_FILE, NULL);
    if (!*folder)
        return fail(error, "the name of the output folder is empty");
    if (!files_exist(folder))
        return true;
    if (files_exist(journal))
        return fail(error, "%s already holds a run; name another folder", folder);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    return (listing && !g_dir_read_name(listing)) ||
           fail(error, "%s exists and is not an empty folder; name another", folder);
}

static void point_latest_at(const char *reports, const char *name)
{
    g_autofree char *latest = g_build_filename(reports, "latest", NULL);
    if (g_file_test(latest, G_FILE_TEST_IS_SYMLINK))
        unlink(latest);
    if (symlink(name, latest) != 0)
        notice("cannot point %s at this run: %s", latest, g_strerror(errno));
}

char *folder_make_default(GError **error)
{
    g_autofree char *root = files_shipped_root();
    g_autofree char *reports = g_build_filename(root, "reports", NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%dT%H%M%SZ");
    g_mkdir_with_parents(reports, 0777);
    for (guint attempt = 1;; attempt++) {
        g_autofree char *name =
            attempt == 1 ? g_strdup(stamp) : g_strdup_printf("%s-%u", stamp, attempt);
        g_autofree char *folder = g_build_filename(reports, name, NULL);
        if (mkdir(folder, 0777) == 0) {
            point_latest_at(reports, name);
            return g_steal_pointer(&folder);
        }
        if (errno != EEXIST) {
            fail(error, "cannot make %s: %s; name a folder with --out", folder, g_strerror(errno));
            return NULL;
        }
    }
}

static bool bears_on_results(const Selection *selection, const char *name)
{
    FOR_EACH (const Installation, installation, selection->installations)
        FOR_EACH (const Word, glob, installation->toolchain->recorded_env)
            if (g_pattern_match_simple(glob->text, name))
                return !g_regex_match_simple(SECRET_NAME, name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    return false;
}

Run *folder_new_run(Arena *arena, const char *folder, const Selection *selection)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    Run *run = ARENA_NEW(arena, Run);
    run->folder = arena_own(arena, g_canonicalize_filename(folder, NULL), g_free);
    run->started = arena_own(arena, g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ"), g_free);
    run->roots = arena_strings(arena, selection->catalog->roots) + 1;
    run->environment = json_own(arena, json_object());

    g_auto(GStrv) all = g_listenv();
    g_autoptr(GPtrArray) names = strings_new();
    strings_add_all(names, (Strings)all);
    strings_sort(names);
    FOR_EACH (const char, name, names)
        if (bears_on_results(selection, name))
            json_set_text(run->environment, name, g_getenv(name));
    return run;
}

static bool copy_if_there(const char *from_root, const char *to_root, const char *path,
                          GError **error)
{
    g_autofree char *from = g_build_filename(from_root, path, NULL);
    g_autofree char *to = g_build_filename(to_root, path, NULL);
    return !files_exist(from) || files_copy(from, to, error);
}

static char *copy_of_root(const Run *run, guint position)
{
    return g_strdup_printf("%s/roots/%u", run->folder, position);
}

/* Each root's files keep to a folder of their own, as a site's may share a shipped one's name. */
static bool copy_toolchain(const Run *run, const GPtrArray *roots, const Toolchain *toolchain,
                           GError **error)
{
    FOR_EACH (const char, file, toolchain->files) {
        for (guint i = 0; i < roots->len; i++) {
            g_autofree char *top = g_strconcat(roots->pdata[i], "/toolchains/", NULL);
            g_autofree char *copy = i == 0 ? g_strdup(run->folder) : copy_of_root(run, i);
            if (g_str_has_prefix(file, top) &&
                !copy_if_there(roots->pdata[i], copy, file + strlen(roots->pdata[i]), error))
                return false;
        }
    }
    return true;
}

bool folder_fill(const Run *run, const Selection *selection, GError **error)
{
    const GPtrArray *roots = selection->catalog->roots;
    for (guint i = 0; i < roots->len; i++) {
        g_autofree char *copy = copy_of_root(run, i);
        if (!copy_if_there(roots->pdata[i], run->folder, "cases/support", error) ||
            (i > 0 && !copy_if_there(roots->pdata[i], copy, "expected", error)))
            return false;
    }
    FOR_EACH (const Case, reproducer, selection->cases) {
        g_autofree char *copy = g_build_filename(run->folder, "cases", reproducer->name, NULL);
        if (!files_copy(reproducer->folder, copy, error))
            return false;
    }
    FOR_EACH (const Installation, installation, selection->installations)
        if (!copy_toolchain(run, roots, installation->toolchain, error))
            return false;
    return true;
}

GPtrArray *folder_site_roots(const Run *run)
{
    GPtrArray *roots = strings_new();
    for (guint i = 0; run->roots[i]; i++) {
        g_autofree char *copy = copy_of_root(run, i + 1);
        if (files_is_folder(run->roots[i])) {
            strings_add(roots, run->roots[i]);
        } else if (files_is_folder(copy)) {
            notice("%s is gone; using the run's copy of its expectations", run->roots[i]);
            strings_add(roots, copy);
        }
    }
    return roots;
}

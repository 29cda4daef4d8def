#include "store/folder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/installation.h"
#include "store/journal.h"

bool folder_check_free(const char *folder, GError **error)
{
    if (!*folder)
        return fail(error, "the name of the output folder is empty");
    if (!files_exist(folder) && !g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
        return true;
    if (journal_owns(folder))
        return fail(error, "%s already holds a run; name another folder", folder);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    return (listing && !g_dir_read_name(listing)) ||
           fail(error, "%s exists and is not an empty folder; name another", folder);
}

static void point_latest_at(const char *reports, const char *name)
{
    g_autofree char *latest = g_build_filename(reports, "latest", NULL);
    g_autofree char *earlier = g_file_read_link(latest, NULL);
    if (earlier && text_matches("^\\d{8}T\\d{6}Z(-\\d+)?$", earlier))
        unlink(latest);
    if (symlink(name, latest) != 0)
        notice("cannot point %s at this run: %s", latest, g_strerror(errno));
}

char *folder_default_parent(void)
{
    g_autofree char *root = files_shipped_root();
    /* An installed offcheck has no run.sh, and no folder of its own to write in. */
    g_autofree char *starter = g_build_filename(root, "run.sh", NULL);
    return g_canonicalize_filename("reports", files_exist(starter) ? root : NULL);
}

static char *make_default(GError **error)
{
    g_autofree char *reports = folder_default_parent();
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

const char *folder_make(Arena *arena, const char *out, GError **error)
{
    if (!out)
        return arena_own(arena, make_default(error), g_free);
    if (!folder_check_free(out, error) || !files_make_folder(out, error))
        return NULL;
    return files_absolute(arena, NULL, out);
}

static void add_input(json_t *inputs, const char *kind, const char *name, const GPtrArray *paths)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    FOR_EACH (const char, path, paths)
        files_digest(path, checksum);
    g_autofree char *key = g_strconcat(kind, " ", name, NULL);
    json_set_text(inputs, key, g_checksum_get_string(checksum));
}

json_t *folder_inputs(const Selection *selection, const GPtrArray *toolchains)
{
    json_t *inputs = json_object();
    g_autoptr(GPtrArray) support = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const char, root, selection->catalog->roots)
        g_ptr_array_add(support, g_build_filename(root, "cases", "support", NULL));
    add_input(inputs, "folder", "cases/support", support);
    FOR_EACH (const Case, reproducer, selection->cases) {
        g_autoptr(GPtrArray) folder = g_ptr_array_new();
        list_add(folder, reproducer->folder);
        add_input(inputs, "case", reproducer->name, folder);
    }
    FOR_EACH (const Toolchain, toolchain, toolchains)
        add_input(inputs, "toolchain", toolchain->name, toolchain->files);
    g_autofree char *repeats = g_strdup_printf("%u", selection->repeats);
    json_set_text(inputs, "option --repeat", repeats);
    return inputs;
}

const char *folder_now(Arena *arena)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return arena_own(arena, g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ"), g_free);
}

Run *folder_new_run(Arena *arena, const Selection *selection)
{
    Run *run = ARENA_NEW(arena, Run);
    run->started = folder_now(arena);
    run->roots = arena_strings(arena, selection->catalog->roots) + 1;
    run->request = json_own(arena, json_object());
    g_autoptr(GPtrArray) toolchains = g_ptr_array_new();
    FOR_EACH (const Installation, installation, selection->installations)
        list_add(toolchains, installation->toolchain);
    run->inputs = json_own(arena, folder_inputs(selection, toolchains));
    return run;
}

char *folder_copy_of_root(const Run *run, guint position)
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
            g_autofree char *copy = i == 0 ? g_strdup(run->folder) : folder_copy_of_root(run, i);
            if (g_str_has_prefix(file, top) &&
                !files_copy_if_there(roots->pdata[i], copy, file + strlen(roots->pdata[i]), error))
                return false;
        }
    }
    return true;
}

bool folder_fill(const Run *run, const Selection *selection, GError **error)
{
    const GPtrArray *roots = selection->catalog->roots;
    for (guint i = 0; i < roots->len; i++) {
        g_autofree char *copy = folder_copy_of_root(run, i);
        if (!files_copy_if_there(roots->pdata[i], run->folder, "cases/support", error) ||
            (i > 0 && !files_copy_if_there(roots->pdata[i], copy, "expected", error)))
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
        g_autofree char *copy = folder_copy_of_root(run, i + 1);
        if (files_is_folder(run->roots[i])) {
            strings_add(roots, run->roots[i]);
        } else if (files_is_folder(copy)) {
            notice("%s is gone, so the run's own copy of its expectations is used", run->roots[i]);
            strings_add(roots, copy);
        }
    }
    return roots;
}

#include "store/destination.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "base/walk.h"
#include "probe/installation.h"
#include "store/folder.h"

/* Where the run will be, or else the folder above it, with links resolved. */
static char *real_place(const char *out)
{
    g_autofree char *reports = folder_default_parent();
    return files_resolve_ahead(out ? out : reports);
}

static bool check_outside(const char *place, const char *folder, GError **error)
{
    g_autofree char *real = files_resolve_ahead(folder);
    return !files_below(real, place) ||
           fail(error,
                "%s is inside %s, which a run reads its input from; name another folder with --out",
                place, folder);
}

/* A link in FOLDER may lead anywhere. */
static bool check_copyable(const char *place, const char *folder, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *entries = walk_folder(arena, folder, error);
    if (!entries || !check_outside(place, folder, error))
        return false;
    FOR_EACH (const WalkEntry, entry, entries)
        if (entry->kind == WALK_FOLDER && !check_outside(place, entry->real, error))
            return false;
    return true;
}

bool destination_check_place(const Selection *selection, const char *out, GError **error)
{
    static const char *const parts[] = {"cases", "expected", "toolchains", "runtimes", NULL};
    g_autofree char *place = real_place(out);
    FOR_EACH (const char, root, selection->catalog->roots) {
        FOR_STRINGS (part, parts) {
            g_autofree char *folder = g_build_filename(root, part, NULL);
            if (!check_outside(place, folder, error))
                return false;
        }
    }
    FOR_EACH (const Case, reproducer, selection->cases)
        if (!check_copyable(place, reproducer->folder, error))
            return false;
    return true;
}

bool destination_check_path(const Selection *selection, const char *out, GError **error)
{
    g_autofree char *place = real_place(out);
    FOR_EACH (const Installation, installation, selection->installations) {
        FOR_EACH (const Tool, tool, installation->toolchain->tools) {
            g_autofree char *unfit =
                tool->unfit_paths ? text_extract(tool->unfit_paths, place) : NULL;
            for (guint i = 0; unfit && i < selection->cases->len; i++) {
                const Case *reproducer = selection->cases->pdata[i];
                if (words_contain(reproducer->requirements.tools, tool->name))
                    return fail(
                        error,
                        "%s needs %s, which cannot work in %s because that path contains '%s'; "
                        "name another folder with --out",
                        reproducer->name, tool->name, place, unfit);
            }
        }
    }
    return true;
}

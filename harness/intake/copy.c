#include "intake/copy.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "intake/mentions.h"
#include "triage/tree.h"

#define HISTORY "/\\.(git|hg|svn)$"

/* CMake looks for its compiler probes again, but never makes them again. */
#define PROBES "/CMakeFiles/\\d[\\d.]+/"

enum { LARGEST_FILE = 256 << 20, MOST_BYTES = 2000 << 20, MOST_ENTRIES = 200000 };

typedef struct {
    Arena *arena;
    const ProjectCopy *copy;
    ProductPolicy products;
    GHashTable *made; /* the folders, by their originals' paths */
    GQueue waiting;   /* those whose entries are still to be copied */
    gint64 bytes, entries;
} Copier;

static gboolean append_moved(const GMatchInfo *match, GString *result, void *data)
{
    const ProjectCopy *copy = data;
    g_autofree char *folder = g_match_info_fetch(match, 0);
    g_string_append_printf(result, "%s%s", copy->root,
                           g_str_equal(folder, copy->alias) ? copy->here : folder);
    return FALSE;
}

/* TEXT with each path into a copied folder as the path of its copy. */
static char *move_paths(const ProjectCopy *copy, const char *text, gssize length)
{
    return g_regex_replace_eval(copy->names, text, length, 0, 0, append_moved, (void *)copy, NULL);
}

static bool is_product(const char *path, const char *bytes, size_t length)
{
    static const char *const starts[] = {"\177ELF", "!<arch>", "!<thin>", "BC\xc0\xde", NULL};
    bool is_built = text_matches("\\.s?mod$", path) && !g_str_has_suffix(path, "/go.mod");
    FOR_STRINGS (start, starts)
        is_built |= length >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
    return is_built && !text_matches(PROBES, path);
}

static bool link_to(const char *target, const char *to, GError **error)
{
    return symlink(target, to) == 0 || fail_system(error, "cannot make %s", to);
}

static bool copy_file(Copier *copier, const char *from, const char *to, struct stat *status,
                      GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, NULL);
    if (!file)
        return link_to(from, to, error);
    size_t length = g_mapped_file_get_length(file);
    const char *bytes = length > 0 ? g_mapped_file_get_contents(file) : "";
    ProductPolicy fate = is_product(from, bytes, length) ? copier->products : PRODUCTS_KEPT;
    if (fate == PRODUCTS_LEFT_OUT && files_below(copier->copy->here, from))
        return true;
    if (length > LARGEST_FILE || copier->bytes > MOST_BYTES)
        return link_to(from, to, error);
    copier->bytes += (gint64)length;
    /* CMake's makefiles, and many an input file, name the project by its absolute path. */
    g_autofree char *text =
        memchr(bytes, '\0', length) ? NULL : move_paths(copier->copy, bytes, (gssize)length);
    const struct timespec times[] = {
        status->st_atim, fate != PRODUCTS_KEPT ? (struct timespec){1, 0} : status->st_mtim};
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(to, text ? text : bytes, text ? -1 : (gssize)length,
                                  G_FILE_SET_CONTENTS_NONE, (int)(status->st_mode & 0777), &cause))
        return fail_machine(error, "%s", cause->message);
    return utimensat(AT_FDCWD, to, times, 0) == 0 || fail_system(error, "cannot write %s", to);
}

static const char *copy_of(const Copier *copier, const char *path)
{
    return arena_printf(copier->arena, "%s%s", copier->copy->root, path);
}

static bool make_folder(Copier *copier, const char *folder, GError **error)
{
    g_hash_table_add(copier->made, (char *)arena_text(copier->arena, folder));
    return files_make_folder(copy_of(copier, folder), error);
}

static bool enter_folder(Copier *copier, const char *folder, GError **error)
{
    g_queue_push_tail(&copier->waiting, (char *)arena_text(copier->arena, folder));
    return make_folder(copier, folder, error);
}

static bool copy_entry(Copier *copier, const char *from, GError **error)
{
    const char *to = copy_of(copier, from);
    struct stat status;
    if (lstat(from, &status) != 0)
        return true;
    if (S_ISLNK(status.st_mode)) {
        g_autofree char *target = g_file_read_link(from, NULL);
        g_autofree char *moved = move_paths(copier->copy, target ? target : from, -1);
        return link_to(moved, to, error);
    }
    bool has_room = ++copier->entries < MOST_ENTRIES;
    if (has_room && S_ISREG(status.st_mode))
        return copy_file(copier, from, to, &status, error);
    if (has_room && S_ISDIR(status.st_mode) && !text_matches(HISTORY, from))
        return enter_folder(copier, from, error);
    return link_to(from, to, error);
}

/* Gives FOLDER's copy a copy of each entry that it lacks, or with ONLY_LINKS a link to it. */
static bool fill_folder(Copier *copier, const char *folder, bool only_links, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *from = g_build_filename(folder, name, NULL);
        if (signals_interruption())
            return fail(error, "interrupted");
        if (g_hash_table_contains(copier->made, from) || g_str_equal(from, copier->copy->root))
            continue;
        if (only_links ? !link_to(from, copy_of(copier, from), error)
                       : !copy_entry(copier, from, error))
            return false;
    }
    return true;
}

/* Breadth first, so that what is left as a link, once the limits are met, lies deepest. */
static bool copy_folders(Copier *copier, const GPtrArray *folders, GError **error)
{
    bool is_made = true;
    FOR_EACH (const char, folder, folders)
        is_made = is_made && enter_folder(copier, folder, error);
    while (is_made && copier->waiting.length > 0)
        is_made = fill_folder(copier, g_queue_pop_head(&copier->waiting), false, error);
    g_queue_clear(&copier->waiting);

    GPtrArray *around = arena_list(copier->arena);
    FOR_EACH (const char, folder, folders) {
        for (const char *above = files_parent(copier->arena, folder);
             g_hash_table_add(copier->made, (char *)above);
             above = files_parent(copier->arena, above))
            list_add(around, above);
    }
    FOR_EACH (const char, folder, around)
        is_made = is_made && fill_folder(copier, folder, true, error);
    return is_made;
}

/* The current folder and FOLDERS, but for those that lie in another of them. */
static GPtrArray *outermost(Arena *arena, const char *here, const GPtrArray *folders)
{
    GPtrArray *all = arena_list(arena);
    list_add(all, here);
    FOR_EACH (const char, folder, folders)
        if (!strings_contain(all, folder))
            list_add(all, folder);
    GPtrArray *outer = arena_list(arena);
    FOR_EACH (const char, folder, all) {
        guint holders = 0;
        FOR_EACH (const char, other, all)
            holders += files_below(other, folder) != NULL;
        if (holders == 1)
            list_add(outer, folder);
    }
    return outer;
}

const ProjectCopy *copy_make(Arena *arena, const GPtrArray *folders, ProductPolicy products,
                             GError **error)
{
    const char *scratch = tree_make_scratch(arena, error);
    if (!scratch)
        return NULL;
    ProjectCopy *copy = ARENA_NEW(arena, ProjectCopy);
    *copy = (ProjectCopy){.root = files_locate_folder(arena, "/", scratch),
                          .here = files_locate_folder(arena, ".", "."),
                          .alias = arena_own(arena, g_get_current_dir(), g_free)};
    GPtrArray *copied = outermost(arena, copy->here, folders);
    if (strings_contain(copied, "/")) {
        fail(error, "the project would have to be copied from /, which is too large; start "
                    "offcheck in the project's own folder");
        return NULL;
    }
    GPtrArray *names = arena_list(arena);
    list_add(names, copy->alias);
    g_ptr_array_extend(names, copied, NULL, NULL);
    copy->names = arena_own(arena, mentions_folders_pattern(arena_strings(arena, names)),
                            (GDestroyNotify)g_regex_unref);
    g_autoptr(Arena) brief = arena_new();
    Copier copier = {brief, copy, products, arena_table(brief), G_QUEUE_INIT, 0, 0};
    return copy_folders(&copier, copied, error) ? copy : NULL;
}

static Strings move_words(Arena *arena, const ProjectCopy *copy, Strings words)
{
    g_autoptr(GPtrArray) moved = strings_new();
    FOR_STRINGS (word, words)
        g_ptr_array_add(moved, move_paths(copy, word, -1));
    return arena_strings(arena, moved);
}

const Trace *copy_trace(Arena *arena, const ProjectCopy *copy, TraceOptions options, GError **error)
{
    options.argv = move_words(arena, copy, options.argv);
    options.env = move_words(arena, copy, options.env);
    options.folder = options.folder ? options.folder : copy->here;
    options.root = copy->root;
    return trace_command(arena, &options, error);
}

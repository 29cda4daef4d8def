#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/list.h"
#include "base/ownership.h"
#include "base/text.h"
#include "base/walk.h"

#define SYSTEM_FOLDER                                                                              \
    "^/(usr(?!/(local/)?src/)|lib\\d*|s?bin|etc|proc|sys|dev|run|var/lib|var/cache)(/|$)"

enum { OPEN_FOLDERS = 16 };

bool files_is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool files_exist(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

bool files_is_regular(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool files_is_program(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) &&
           (ownership_has_mark(path, "\177ELF*") || ownership_has_mark(path, "#!*"));
}

bool files_is_system(const char *path)
{
    return text_matches(SYSTEM_FOLDER, path);
}

double files_modified(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0
               ? (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9
               : 0;
}

GPtrArray *files_list(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = strings_new();
    if (!files_exist(folder))
        return g_steal_pointer(&names);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    for (const char *name; (name = g_dir_read_name(listing));)
        if (*name != '.')
            strings_add(names, name);
    strings_sort(names);
    return g_steal_pointer(&names);
}

bool files_make_folder(const char *path, GError **error)
{
    return files_is_folder(path) || g_mkdir_with_parents(path, 0777) == 0 ||
           fail_system(error, "cannot make %s", path);
}

/* clang takes % in the path of a temporary file for a random digit, and lists such paths with
 * commas. */
const char *files_temporary_parent(void)
{
    static const char *parent;
    if (parent)
        return parent;
    g_autofree char *wanted = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    const char *unfit = strpbrk(wanted, ",%");
    if (unfit)
        notice("compilers cannot work in a TMPDIR with '%c' in its path; using /tmp", *unfit);
    parent = g_intern_string(unfit ? "/tmp" : wanted);
    return parent;
}

char *files_make_temporary(GError **error)
{
    const char *parent = files_temporary_parent();
    g_autofree char *path = g_build_filename(parent, "offcheck-XXXXXX", NULL);
    if (g_mkdtemp(path))
        return g_steal_pointer(&path);
    fail_system(error, "cannot make a temporary folder in %s", parent);
    return NULL;
}

static bool write_file(const char *path, const char *bytes, size_t length, int mode,
                       GFileSetContentsFlags flags, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(path, bytes, (gssize)length,
                                    G_FILE_SET_CONTENTS_CONSISTENT | flags, mode, &cause) ||
           fail_machine(error, "%s", cause->message);
}

bool files_write(const char *path, const char *bytes, size_t length, GError **error)
{
    return write_file(path, bytes, length, 0666, G_FILE_SET_CONTENTS_ONLY_EXISTING, error);
}

bool files_write_durably(const char *path, const char *bytes, size_t length, int mode,
                         GError **error)
{
    return write_file(path, bytes, length, mode, G_FILE_SET_CONTENTS_DURABLE, error);
}

void files_sync_all(const char *folder)
{
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    syncfs(file);
    close(file);
}

/* The copy may go over an earlier one, and must not follow a symlink that it finds there. */
static bool copy_entry(const WalkEntry *entry, const char *to, GError **error)
{
    if (g_file_test(to, G_FILE_TEST_IS_SYMLINK))
        unlink(to);
    if (entry->kind == WALK_FILE)
        return files_copy(entry->real, to, error);
    if (entry->kind == WALK_FOLDER)
        return files_make_folder(to, error);
    return symlink(entry->target, to) == 0 || fail_system(error, "cannot make %s", to);
}

bool files_copy_entries(const GPtrArray *entries, const char *to, const char *except,
                        GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    FOR_EACH (const WalkEntry, entry, entries)
        if (g_strcmp0(entry->path, except) != 0 &&
            !copy_entry(entry, arena_printf(arena, "%s/%s", to, entry->path), error))
            return false;
    return true;
}

bool files_copy_folder(const char *from, const char *to, const char *except, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *entries = walk_folder(arena, from, error);
    return entries && files_make_folder(to, error) &&
           files_copy_entries(entries, to, except, error);
}

static bool is_copy(const char *path, const struct stat *original, GMappedFile *contents)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size != original->st_size || ((status.st_mode ^ original->st_mode) & S_IXUSR))
        return false;
    g_autoptr(GMappedFile) there = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) found = there ? g_mapped_file_get_bytes(there) : NULL;
    g_autoptr(GBytes) wanted = g_mapped_file_get_bytes(contents);
    return found && g_bytes_equal(found, wanted);
}

bool files_copy(const char *from, const char *to, GError **error)
{
    struct stat status;
    if (stat(from, &status) != 0)
        return fail(error, "cannot read %s: %s", from, g_strerror(errno));
    if (S_ISDIR(status.st_mode))
        return files_copy_folder(from, to, NULL, error);
    if (!S_ISREG(status.st_mode))
        return fail(error, "cannot copy %s: it is neither a file nor a folder", from);

    g_autofree char *parent = g_path_get_dirname(to);
    g_autoptr(GMappedFile) contents = g_mapped_file_new(from, FALSE, error);
    if (!contents || !files_make_folder(parent, error))
        return false;
    return is_copy(to, &status, contents) ||
           write_file(to, status.st_size ? g_mapped_file_get_contents(contents) : "",
                      g_mapped_file_get_length(contents), status.st_mode & S_IXUSR ? 0777 : 0666,
                      G_FILE_SET_CONTENTS_ONLY_EXISTING, error);
}

bool files_copy_if_there(const char *from_root, const char *to_root, const char *path,
                         GError **error)
{
    g_autofree char *from = g_build_filename(from_root, path, NULL);
    g_autofree char *to = g_build_filename(to_root, path, NULL);
    return !files_exist(from) || files_copy(from, to, error);
}

void files_digest(const char *path, GChecksum *checksum)
{
    if (files_is_regular(path)) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
        if (file)
            g_checksum_update(checksum, (const guchar *)g_mapped_file_get_contents(file),
                              (gssize)g_mapped_file_get_length(file));
        return;
    }
    g_autoptr(Arena) arena = arena_new();
    const GPtrArray *entries = walk_folder(arena, path, NULL);
    for (guint i = 0; entries && i < entries->len; i++) {
        const WalkEntry *entry = entries->pdata[i];
        g_autofree char *name = g_path_get_basename(entry->path);
        g_checksum_update(checksum, (const guchar *)name, (gssize)strlen(name) + 1);
        if (entry->kind == WALK_FILE)
            files_digest(entry->real, checksum);
        else if (entry->kind == WALK_ALIAS)
            g_checksum_update(checksum, (const guchar *)entry->target, -1);
    }
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void files_remove(const char *path)
{
    if (rmdir(path) != 0)
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

char *files_resolve(const char *path)
{
    return realpath(path, NULL);
}

char *files_resolve_ahead(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    char *real = files_resolve(whole);
    if (real)
        return real;
    g_autofree char *parent = g_path_get_dirname(whole);
    g_autofree char *real_parent = files_resolve_ahead(parent);
    return g_build_filename(real_parent, strrchr(whole, '/') + 1, NULL);
}

const char *files_below(const char *folder, const char *path)
{
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

const char *files_absolute(Arena *arena, const char *folder, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, folder);
    return arena_text(arena, whole);
}

const char *files_locate_folder(Arena *arena, const char *folder, const char *path)
{
    g_autofree char *joined = g_build_filename(*path == '/' ? "/" : folder, path, NULL);
    g_autofree char *real = files_resolve(joined);
    return files_absolute(arena, "/", real ? real : joined);
}

const char *files_locate(Arena *arena, const char *folder, const char *path)
{
    return files_absolute(arena, files_locate_folder(arena, folder, files_parent(arena, path)),
                          files_name(path));
}

const char *files_parent(Arena *arena, const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);
    return arena_text(arena, parent);
}

const char *files_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *files_stem(Arena *arena, const char *path)
{
    const char *name = files_name(path);
    if (text_matches("^lib.+\\.(a|so)\\b", name))
        name += strlen("lib");
    return arena_printf(arena, "%.*s", (int)strcspn(name, "."), name);
}

const char *files_common_folder(Arena *arena, const char *folder, const char *other)
{
    while (folder && !files_below(folder, other))
        folder = files_parent(arena, folder);
    return folder ? folder : other;
}

const char *files_relative(Arena *arena, const char *folder, const char *path)
{
    g_autoptr(GString) way = g_string_new("");
    for (; !files_below(folder, path); folder = files_parent(arena, folder))
        g_string_append(way, "../");
    g_string_append(way, files_below(folder, path));
    if (g_str_has_suffix(way->str, "/"))
        g_string_truncate(way, way->len - 1);
    return arena_text(arena, way->len > 0 ? way->str : ".");
}

static bool can_execute(const char *path)
{
    return access(path, X_OK) == 0 && !files_is_folder(path);
}

char *files_find_program_from(const char *start, const char *name, const char *search_path)
{
    g_auto(GStrv) folders = g_strsplit(search_path ? search_path : "/usr/bin:/bin", ":", -1);
    FOR_STRINGS (folder, folders) {
        const char *base = g_path_is_absolute(folder) ? "" : start ? start : ".";
        g_autofree char *path = g_build_filename(base, folder, name, NULL);
        if (can_execute(path))
            return g_canonicalize_filename(path, NULL);
    }
    return NULL;
}

char *files_find_program(const char *name, const char *search_path)
{
    if (strchr(name, '/'))
        return can_execute(name) ? g_canonicalize_filename(name, NULL) : NULL;
    return files_find_program_from(NULL, name, search_path);
}

const char *files_self(void)
{
    static char path[PATH_MAX];
    /* A bundle starts us through ld.so, so /proc/self/exe is then the loader. */
    const char *starter = g_getenv("OFFCHECK_SELF");
    if (starter)
        return starter;
    if (!*path && !realpath("/proc/self/exe", path))
        g_error("cannot find this program through /proc: %s", g_strerror(errno));
    return path;
}

char *files_beside_self(const char *name)
{
    g_autofree char *folder = g_path_get_dirname(files_self());
    return g_canonicalize_filename(name, folder);
}

char *files_shipped_root(void)
{
    return files_beside_self("..");
}

#include "base/ownership.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"

#define SEAL "offcheck replaces this file only while all above has the SHA-256 "
#define JSON_END "\n}\n"

enum { MARK_BYTES = 512 };

typedef enum { FILE_ABSENT, FILE_AS_WRITTEN, FILE_EDITED, FILE_UNSEALED } FileState;

bool ownership_has_mark(const char *path, const char *mark)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    char head[MARK_BYTES];
    ssize_t length = read(file, head, sizeof head);
    close(file);
    g_autofree char *text = g_utf8_make_valid(head, MAX(length, 0));
    return length >= 0 && g_pattern_match_simple(mark, text);
}

static bool fail_taken(const char *path, GError **error)
{
    return fail(error, "%s already exists, and offcheck will not overwrite it; choose another name",
                path);
}

/* The line that follows BYTES: a comment of a script, the last member of a JSON object, or else a
 * comment of Markdown, HTML and XML. */
static char *seal_of(const char *bytes, size_t length)
{
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, length);
    if (length > 1 && bytes[0] == '#' && bytes[1] == '!')
        return g_strconcat("\n# " SEAL, digest, "\n", NULL);
    if (length > 0 && bytes[0] == '{')
        return g_strconcat("\n \"seal\": \"" SEAL, digest, "\"\n}\n", NULL);
    return g_strconcat("\n<!-- " SEAL, digest, " -->\n", NULL);
}

static FileState state_of(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return FILE_ABSENT;
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!S_ISREG(status.st_mode) || !g_file_get_contents(path, &bytes, &length, NULL))
        return FILE_UNSEALED;
    const char *words = g_strrstr(bytes, SEAL);
    const char *line = words ? memrchr(bytes, '\n', (size_t)(words - bytes)) : NULL;
    if (!line)
        return FILE_UNSEALED;
    size_t above = (size_t)(line - bytes);
    g_autofree char *seal = seal_of(bytes, above);
    return above + strlen(seal) == length && g_str_equal(line, seal) ? FILE_AS_WRITTEN
                                                                     : FILE_EDITED;
}

bool ownership_check_file(const char *path, const char *mark, GError **error)
{
    struct stat status;
    if (!*path)
        return fail(error, "the name of the output file is empty");
    if (lstat(path, &status) != 0)
        return true;
    if (!mark || !ownership_has_mark(path, mark))
        return fail_taken(path, error);
    return state_of(path) != FILE_EDITED ||
           fail(error,
                "%s was edited since offcheck wrote it; move it away, or choose another name",
                path);
}

static bool make_parents(const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(whole);
    return files_make_folder(parent, error);
}

/* O_EXCL, so that only one of two racing processes creates the file. */
static bool write_new(const char *path, const char *bytes, size_t length, GError **error)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0)
        return errno == EEXIST ? fail_taken(path, error)
                               : fail_system(error, "cannot write %s", path);
    close(file);
    if (files_write(path, bytes, length, error))
        return true;
    unlink(path);
    return false;
}

static bool set_aside(const char *path, GError **error)
{
    g_autofree char *aside = g_strconcat(path, ".kept", NULL);
    for (guint number = 2; state_of(aside) != FILE_ABSENT; number++) {
        g_free(aside);
        aside = g_strdup_printf("%s.kept-%u", path, number);
    }
    if (rename(path, aside) != 0)
        return fail_system(error, "cannot rename %s", path);
    notice("%s may contain your edits, so it was renamed to %s", path, aside);
    return true;
}

bool ownership_renew(const char *path, GString *taken, GError **error)
{
    g_autoptr(GString) sealed = taken;
    FileState state = state_of(path);
    if (state != FILE_ABSENT && state != FILE_AS_WRITTEN && !set_aside(path, error))
        return false;
    if (*sealed->str == '{' && g_str_has_suffix(sealed->str, JSON_END))
        g_string_append_c(g_string_truncate(sealed, sealed->len - strlen(JSON_END)), ',');
    g_autofree char *seal = seal_of(sealed->str, sealed->len);
    g_string_append(sealed, seal);
    return files_write(path, sealed->str, sealed->len, error);
}

bool ownership_write(const char *path, const char *mark, const char *bytes, size_t length,
                     GError **error)
{
    return ownership_check_file(path, mark, error) && make_parents(path, error) &&
           (mark ? ownership_renew(path, g_string_new_len(bytes, (gssize)length), error)
                 : write_new(path, bytes, length, error));
}

bool ownership_make_folder(const char *path, GError **error)
{
    if (!make_parents(path, error))
        return false;
    if (mkdir(path, 0777) == 0)
        return true;
    return errno == EEXIST ? fail_taken(path, error) : fail_system(error, "cannot make %s", path);
}

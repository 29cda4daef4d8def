/* Each command has one file, so the cache does not grow as environments come and go. It starts with
 * a digest of the circumstances and the answer together, which a damaged file fails too. */
#include "probe/probe_cache.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/list.h"
#include "base/ownership.h"
#include "probe/cache.h"

enum { DIGEST_LENGTH = 32 };

struct ProbeKey {
    const char *folder, *file;
    GChecksum *circumstances;
};

/* These differ from one terminal, folder or make to the next, and mean nothing to a compiler. */
static const char *const passing_settings[] = {
    "_=",   "PWD=",    "OLDPWD=",      "SHLVL=",     "TERM",       "TMUX",    "STY=", "WINDOW",
    "SSH_", "DISPLAY", "XDG_SESSION_", "MAKEFLAGS=", "MAKELEVEL=", "MFLAGS=", NULL};

static bool is_allowed;

void probe_cache_enable(void)
{
    is_allowed = true;
}

static void add_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* The time of the last change to an inode cannot be set back, as that of its contents can. */
static void add_file(GChecksum *checksum, const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    const gint64 marks[] = {(gint64)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                            status.st_ctim.tv_nsec};
    g_checksum_update(checksum, (const guchar *)marks, sizeof marks);
}

static bool is_passing(const char *setting)
{
    FOR_STRINGS (prefix, passing_settings)
        if (g_str_has_prefix(setting, prefix))
            return true;
    return false;
}

static void add_environment(GChecksum *checksum, Strings settings)
{
    g_auto(GStrv) environment = environment_with(settings);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    FOR_STRINGS (setting, environment)
        if (!is_passing(setting))
            list_add(sorted, setting);
    strings_sort(sorted);
    FOR_EACH (const char, setting, sorted)
        add_text(checksum, setting);
}

/* Any word may be a program, as after env or ccache. Returns false if one is a script. */
static bool add_programs(GChecksum *checksum, Strings argv, const char *search_path)
{
    g_auto(GStrv) folders = g_strsplit(search_path ? search_path : "", ":", -1);
    FOR_STRINGS (folder, folders)
        add_file(checksum, *folder ? folder : ".");
    add_file(checksum, files_self());
    FOR_STRINGS (word, argv) {
        g_autofree char *program = *word == '-' ? NULL : files_find_program(word, search_path);
        g_autofree char *real = program ? files_resolve(program) : NULL;
        if (real && !ownership_has_mark(real, "\177ELF*"))
            return false;
        if (program)
            add_file(checksum, program);
    }
    return true;
}

const ProbeKey *probe_cache_key(Arena *arena, const Installation *installation, Strings argv)
{
    if (!is_allowed || installation->exec_env->container)
        return NULL;
    GChecksum *checksum =
        arena_own(arena, g_checksum_new(G_CHECKSUM_MD5), (GDestroyNotify)g_checksum_free);
    add_text(checksum, installation->toolchain->name);
    FOR_STRINGS (word, argv)
        add_text(checksum, word);
    g_autoptr(GChecksum) name = g_checksum_copy(checksum);
    add_environment(checksum, installation->build_env);
    if (!add_programs(checksum, argv, environment_get(installation->build_env, "PATH")))
        return NULL;
    g_autofree char *top = cache_exec_top();
    const char *folder = arena_printf(arena, "%s/probes", top);
    ProbeKey *key = ARENA_NEW(arena, ProbeKey);
    *key = (ProbeKey){folder, arena_printf(arena, "%s/%s", folder, g_checksum_get_string(name)),
                      checksum};
    return key;
}

static char *digest_of(const ProbeKey *key, const char *answer, size_t length)
{
    g_autoptr(GChecksum) checksum = g_checksum_copy(key->circumstances);
    g_checksum_update(checksum, (const guchar *)answer, (gssize)length);
    return g_strdup(g_checksum_get_string(checksum));
}

const char *probe_cache_get(Arena *arena, const ProbeKey *key, size_t *length)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!key || !g_file_get_contents(key->file, &bytes, &size, NULL) || size < DIGEST_LENGTH)
        return NULL;
    g_autofree char *digest = digest_of(key, bytes + DIGEST_LENGTH, size - DIGEST_LENGTH);
    if (memcmp(bytes, digest, DIGEST_LENGTH) != 0)
        return NULL;
    if (length)
        *length = size - DIGEST_LENGTH;
    return (const char *)arena_own(arena, g_steal_pointer(&bytes), g_free) + DIGEST_LENGTH;
}

/* A cache that cannot be written only costs time. */
void probe_cache_put(const ProbeKey *key, const char *answer, size_t length)
{
    if (!key || !files_make_folder(key->folder, NULL))
        return;
    g_autofree char *digest = digest_of(key, answer, length);
    g_autoptr(GString) bytes = g_string_append_len(g_string_new(digest), answer, (gssize)length);
    /* Replacing the file would wait for the disk. */
    unlink(key->file);
    files_write(key->file, bytes->str, bytes->len, NULL);
}

/* A record beside the cases has the digest of each file as it was written. A file that still has
 * that digest is ours to replace or remove; any other is the user's. */
#include "adopt/refresh.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/files.h"
#include "base/json.h"
#include "base/list.h"
#include "base/ownership.h"
#include "base/text.h"
#include "base/walk.h"

#define RECORD_FILE ".adopted.json"
#define RECORD_MARK "{*\"offcheck_adopted\":*"
#define CASE_FILE "case.yaml"
#define SET_ASIDE_FILE "case.yaml.edited"

typedef struct {
    Arena *arena;
    const char *top;
    json_t *before, *after; /* case to file to digest */
    RefreshCounts *done;
} Refresher;

static const char *digest_of(Arena *arena, const TreeFile *file)
{
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)file->bytes, file->length);
    return arena_printf(arena, "%s%s", file->kind == TREE_LINK ? "link " : "", sum);
}

/* As a power failure leaves a file that had not reached the disk. */
static bool is_blank(const char *bytes, size_t length)
{
    return length == 0 || (!*bytes && memcmp(bytes, bytes + 1, length - 1) == 0);
}

/* NULL if nothing is at PATH, or only a blank file, and "" for what cannot be read. */
static const char *digest_at(Arena *arena, const char *path)
{
    g_autofree char *target = g_file_read_link(path, NULL);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (target)
        return digest_of(arena, &(TreeFile){path, target, strlen(target), TREE_LINK});
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &length, NULL))
        return files_exist(path) ? "" : NULL;
    return is_blank(bytes, length) ? NULL
                                   : digest_of(arena, &(TreeFile){path, bytes, length, TREE_PLAIN});
}

static const char *path_of(const Refresher *refresher, const char *name, const char *file)
{
    return arena_printf(refresher->arena, "%s/%s/%s", refresher->top, name, file);
}

/* NOW is the file as it would be written today, or NULL. */
static bool is_edited(const Refresher *refresher, const char *name, const char *file,
                      const TreeFile *now)
{
    const char *found = digest_at(refresher->arena, path_of(refresher, name, file));
    return found &&
           g_strcmp0(found, json_get_text(json_object_get(refresher->before, name), file)) != 0 &&
           !(now && g_str_equal(found, digest_of(refresher->arena, now)));
}

/* Removes the case's files that WANTED lacks. */
static void remove_stale(const Refresher *refresher, const char *name, const GPtrArray *wanted)
{
    FOR_JSON_TEXTS (file, digest, json_object_get(refresher->before, name))
        if (digest && !tree_find(wanted, file) && !is_edited(refresher, name, file, NULL))
            tree_remove_file(refresher->top, arena_printf(refresher->arena, "%s/%s", name, file));
}

/* Keeps its old digests too, so that it is refreshed again if the edit is undone. */
static void keep_case(const Refresher *refresher, const char *name)
{
    json_t *record = json_object_get(refresher->before, name);
    if (record)
        json_object_set(refresher->after, name, record);
    refresher->done->kept++;
}

/* The file can be made again, so it is removed first: replacing it would wait for the disk. */
static bool update_file(const Refresher *refresher, const char *name, const TreeFile *file,
                        GError **error)
{
    const char *path = path_of(refresher, name, file->path);
    if (!g_strcmp0(digest_at(refresher->arena, path), digest_of(refresher->arena, file)))
        return true;
    unlink(path);
    return tree_write_file(file, path_of(refresher, name, ""), error);
}

static bool refresh_case(const Refresher *refresher, const AdoptedCase *wanted, GError **error)
{
    const char *name = wanted->name;
    const TreeFile *yaml = tree_find(wanted->files, CASE_FILE);
    const char *written = json_get_text(json_object_get(refresher->before, name), CASE_FILE);
    if (is_edited(refresher, name, CASE_FILE, yaml)) {
        if (g_strcmp0(written, digest_of(refresher->arena, yaml)) != 0)
            notice("%s keeps your edits, so it was not updated; to update it, remove it and adopt "
                   "again",
                   path_of(refresher, name, CASE_FILE));
        keep_case(refresher, name);
        return true;
    }
    json_t *record = json_object();
    json_object_set_new(refresher->after, name, record);
    bool has_edits = false;
    FOR_EACH (const TreeFile, file, wanted->files) {
        bool is_kept = is_edited(refresher, name, file->path, file);
        has_edits |= is_kept;
        if (!is_kept && !update_file(refresher, name, file, error))
            return false;
        json_set_text(record, file->path, digest_of(refresher->arena, file));
    }
    refresher->done->kept += has_edits;
    remove_stale(refresher, name, wanted->files);
    return true;
}

/* A case with a link that leads nowhere would keep the whole root from loading. */
static bool retire_case(const Refresher *refresher, const char *name, GError **error)
{
    const char *yaml = path_of(refresher, name, CASE_FILE);
    const char *aside = path_of(refresher, name, SET_ASIDE_FILE);
    if (is_edited(refresher, name, CASE_FILE, NULL)) {
        if (walk_folder(refresher->arena, path_of(refresher, name, ""), NULL)) {
            keep_case(refresher, name);
            return true;
        }
        if (!ownership_check_file(aside, NULL, error) ||
            (rename(yaml, aside) != 0 && !fail_system(error, "cannot rename %s", yaml)))
            return false;
        notice("the test of an edited case is gone; your file is now %s", aside);
    }
    remove_stale(refresher, name, arena_list(refresher->arena));
    refresher->done->removed++;
    return true;
}

/* An adoption from before there was a record file is recognised by ADOPTED_EXIT_SOURCE. */
static bool was_adopted(Arena *arena, const char *top, const GPtrArray *cases)
{
    FOR_EACH (const AdoptedCase, each, cases)
        if (files_exist(arena_printf(arena, "%s/%s/" ADOPTED_EXIT_SOURCE, top, each->name)))
            return true;
    return false;
}

static bool leads_outside(const char *name)
{
    return text_matches("(^|/)\\.\\.(/|\\z)|^/|^\\z", name);
}

static bool is_sound(json_t *cases)
{
    FOR_JSON_TEXTS (name, unused, cases) {
        FOR_JSON_TEXTS (file, digest, json_object_get(cases, name))
            if (!digest || leads_outside(file))
                return false;
        if (unused || leads_outside(name))
            return false;
    }
    return json_is_object(cases);
}

/* Returns the earlier record's cases. */
static json_t *claim(Arena *arena, const char *top, const char *suite, const GPtrArray *cases,
                     GError **error)
{
    const char *path = arena_printf(arena, "%s/" RECORD_FILE, top);
    if (!files_exist(path)) {
        if (!was_adopted(arena, top, cases) && files_exist(top))
            fail(error, "%s exists, and is not an adopted suite; give another --name", top);
        else if (files_exist(top) || ownership_make_folder(top, error))
            return json_own(arena, json_object());
        return NULL;
    }
    json_t *record = ownership_has_mark(path, RECORD_MARK)
                         ? json_own(arena, json_load_file(path, 0, NULL))
                         : NULL;
    const char *earlier = json_get_text(record, "suite");
    g_autofree char *was = earlier ? files_resolve(earlier) : NULL;
    g_autofree char *is = files_resolve(suite);
    if (!earlier || !is_sound(json_object_get(record, "cases")))
        fail(error,
             "%s is damaged; remove it and adopt again, and any case that differs from a new one "
             "will be kept as your edit",
             path);
    else if (was && g_strcmp0(was, is) != 0)
        fail(error, "%s exists, and holds the tests of %s; give another --name", top, earlier);
    else
        return json_object_get(record, "cases");
    return NULL;
}

static bool refresh_all(const Refresher *refresher, const GPtrArray *cases, GError **error)
{
    GHashTable *wanted = arena_table(refresher->arena);
    FOR_EACH (const AdoptedCase, each, cases) {
        g_hash_table_add(wanted, (char *)each->name);
        if (!refresh_case(refresher, each, error))
            return false;
    }
    FOR_JSON_TEXTS (name, unused, refresher->before)
        if (!unused && !g_hash_table_contains(wanted, name) && !retire_case(refresher, name, error))
            return false;
    return true;
}

bool adopted_refresh(Arena *arena, const char *top, const char *suite, const GPtrArray *cases,
                     RefreshCounts *done, GError **error)
{
    json_t *before = claim(arena, top, suite, cases, error);
    if (!before)
        return false;
    Refresher refresher = {arena, top, before, json_own(arena, json_object()), done};
    bool complete = refresh_all(&refresher, cases, error);
    if (!complete)
        json_object_update_missing(refresher.after, before);
    g_autoptr(json_t) record = json_pack("{si so sO}", "offcheck_adopted", 1, "suite",
                                         json_text(suite), "cases", refresher.after);
    g_autofree char *text = json_pretty(record);
    return files_write_durably(arena_printf(arena, "%s/" RECORD_FILE, top), text, strlen(text),
                               0666, complete ? error : NULL) &&
           complete;
}

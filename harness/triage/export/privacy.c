#include "triage/export/privacy.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "store/masking.h"
#include "triage/swap.h"

/* Anything shorter would be found all over a program. */
enum { SHORTEST_NAME = 2, SHORTEST_NODE = 4 };

#define HOME_FOLDER                                                                                \
    "(?<![\\w./])(?:-[IL])?(/root(?=/)|(?:/[\\w.-]+)*?/(?:homes?|[Uu]sers)/[\\w.-]+)"
#define COMMENT "(?s:/\\*.*?\\*/)|//.*|(?:^|\\s)!(?![$=]).*|^\\s*#\\s.*"

static void add_once(Arena *arena, GPtrArray *list, const char *text, size_t shortest)
{
    if (text && strlen(text) >= shortest && !strings_contain(list, text))
        list_add(list, arena_text(arena, text));
}

/* Every machine has a root, and the word is all over compilers' output. */
static void add_user(Arena *arena, Privacy *privacy, const char *name)
{
    if (g_strcmp0(name, "root") != 0)
        add_once(arena, privacy->users, name, SHORTEST_NAME);
}

static void add_home(Arena *arena, Privacy *privacy, const char *folder)
{
    g_autofree char *plain = g_canonicalize_filename(folder, "/");
    g_autofree char *real = files_resolve(plain);
    if (g_str_equal(plain, g_get_tmp_dir()))
        return;
    add_once(arena, privacy->homes, plain, strlen("/x"));
    add_once(arena, privacy->homes, real, strlen("/x"));
}

static void add_steps(GPtrArray *words, const GPtrArray *steps)
{
    FOR_EACH (const Step, step, steps) {
        strings_add_all(words, step->argv);
        strings_add_all(words, step->env);
    }
}

static char *recorded_words(const FailingCell *subject)
{
    const Cell *cell = subject->judgement->cell;
    g_autoptr(GPtrArray) words = strings_new();
    strings_add_all(words, subject->report->run->roots);
    FOR_JSON_TEXTS (name, value, cell->toolchain->environment)
        strings_add(words, value ? value : "");
    FOR_JSON_TEXTS (name, path, cell->toolchain->libraries)
        strings_add(words, path ? path : "");
    for (const Cell *each = cell; each; each = each == cell ? cell->control : NULL) {
        add_steps(words, each->builds);
        add_steps(words, each->runs);
    }
    return strings_join(words, "\n");
}

Privacy privacy_gather(Arena *arena, const FailingCell *subject)
{
    const ToolchainFacts *facts = subject->judgement->cell->toolchain;
    Privacy privacy = {arena_list(arena), arena_list(arena), arena_list(arena),
                       arena_own(arena,
                                 masking_secrets(subject->report->run, subject->judgement->cell),
                                 (GDestroyNotify)g_ptr_array_unref)};
    add_home(arena, &privacy, g_get_home_dir());
    add_user(arena, &privacy, g_get_user_name());
    add_user(arena, &privacy, g_getenv("USER"));
    add_user(arena, &privacy, g_getenv("LOGNAME"));
    add_once(arena, privacy.nodes, facts->node, SHORTEST_NODE);
    add_once(arena, privacy.nodes, facts->built_on, SHORTEST_NODE);
    g_autofree char *words = recorded_words(subject);
    FOR_EACH (const char, folder, swap_find_all(arena, HOME_FOLDER, words)) {
        add_home(arena, &privacy, folder);
        add_user(arena, &privacy, strrchr(folder, '/') + 1);
    }
    return privacy;
}

static GPtrArray *neutral_swaps(Arena *arena, const Privacy *privacy, SwapBoundary names,
                                const char *mask)
{
    GPtrArray *swaps = arena_list(arena);
    FOR_EACH (const char, secret, privacy->secrets)
        swap_add(arena, swaps, SWAP_ANYWHERE, secret_value(secret), mask ? mask : SECRET_MASK);
    FOR_EACH (const char, home, privacy->homes)
        swap_add(arena, swaps, SWAP_PATH, home, mask ? mask : "~");
    FOR_EACH (const char, user, privacy->users)
        swap_add(arena, swaps, names, user, mask ? mask : "USER");
    FOR_EACH (const char, node, privacy->nodes)
        swap_add(arena, swaps, names, node, mask ? mask : "NODE");
    return swaps;
}

const char *privacy_text(Arena *arena, const Privacy *privacy, const char *text, const char *mask)
{
    g_autofree char *neutral = swap_all(neutral_swaps(arena, privacy, SWAP_WORD, mask), text);
    return arena_own(arena, secrets_mask(privacy->secrets, neutral), g_free);
}

/* Offsets in an object file must stay as they are. */
static TreeFile *blot_out(Arena *arena, const TreeFile *file, const GPtrArray *swaps)
{
    size_t length = file->length;
    char *bytes = memcpy(arena_alloc(arena, length + 1), file->bytes, length);
    FOR_EACH (const Swap, swap, swaps) {
        size_t size = strlen(swap->from);
        for (char *at = bytes; size >= SHORTEST_NODE &&
                               (at = memmem(at, length - (size_t)(at - bytes), swap->from, size));
             at += size)
            memset(at, 'x', size);
    }
    TreeFile *copy = ARENA_NEW(arena, TreeFile);
    *copy = (TreeFile){file->path, bytes, length, file->kind};
    return copy;
}

static gboolean clean_comment(const GMatchInfo *match, GString *result, void *swaps)
{
    g_autofree char *comment = g_match_info_fetch(match, 0);
    g_autofree char *clean = swap_all(swaps, comment);
    g_string_append(result, clean);
    return FALSE;
}

static char *clean_source(Arena *arena, const Privacy *privacy, const TreeFile *file)
{
    GPtrArray *words = neutral_swaps(arena, privacy, SWAP_WORD, NULL);
    GPtrArray *in_code = neutral_swaps(arena, privacy, SWAP_COMPONENT, NULL);
    g_autofree char *masked = secrets_mask_file(privacy->secrets, file->path, file->bytes);
    if (!g_str_equal(masked, file->bytes))
        notice("%s held a secret; its copy has " SECRET_MASK " in that place", file->path);
    g_autofree char *code = swap_all(in_code, masked);
    g_autoptr(GRegex) comment = text_pattern(COMMENT, NULL);
    char *clean = g_regex_replace_eval(comment, code, -1, 0, 0, clean_comment, words, NULL);
    if (!clean)
        return swap_all(words, code);
    g_autofree char *stricter = swap_all(words, clean);
    if (!g_str_equal(stricter, clean))
        notice("%s has a word in its code that is also a user's or node's name; it was left there",
               file->path);
    return clean;
}

TreeFile *privacy_file(Arena *arena, const Privacy *privacy, const TreeFile *file)
{
    TreeFile *copy = ARENA_NEW(arena, TreeFile);
    *copy = *file;
    if (file->kind == TREE_LINK)
        return copy;
    if (!tree_file_is_text(file))
        return blot_out(arena, file, neutral_swaps(arena, privacy, SWAP_WORD, NULL));
    copy->bytes = arena_own(arena, clean_source(arena, privacy, file), g_free);
    copy->length = strlen(copy->bytes);
    return copy;
}

TreeFile *privacy_without_homes(Arena *arena, const Privacy *privacy, const TreeFile *file)
{
    GPtrArray *swaps = arena_list(arena);
    FOR_EACH (const char, home, privacy->homes)
        swap_add(arena, swaps, SWAP_PATH, home, "");
    return blot_out(arena, file, swaps);
}

void privacy_learn(Privacy *privacy, const TreeFile *file)
{
    if (file->kind != TREE_FOLDER && file->kind != TREE_LINK)
        secrets_find_in_file(privacy->secrets, file->path, file->bytes, file->length);
}

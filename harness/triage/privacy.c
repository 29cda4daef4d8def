#include "triage/privacy.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "triage/swap.h"

/* Anything shorter would be found all over a program. */
enum { SHORTEST_SECRET = 6, SHORTEST_NAME = 2, SHORTEST_NODE = 4 };

#define SECRET_NAME "TOKEN|SECRET|PASSW|CREDENTIAL|LICENSE|AUTH(?!OR\\b)|JWT|(^|_|API)KEY($|_)"
#define HOME_FOLDER                                                                                \
    "(?<![\\w./])(?:-[IL])?(/root(?=/)|(?:/[\\w.-]+)*?/(?:homes?|[Uu]sers)/[\\w.-]+)"
#define COMMENT "(?s:/\\*.*?\\*/)|//.*|(?:^|\\s)!(?![$=]).*|^\\s*#\\s.*"

bool privacy_is_secret_name(const char *name)
{
    return g_regex_match_simple(SECRET_NAME, name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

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

static void add_secret(Arena *arena, Privacy *privacy, const char *name, const char *value)
{
    if (privacy_is_secret_name(name) && strlen(value) >= SHORTEST_SECRET)
        add_once(arena, privacy->secrets, arena_printf(arena, "%s=%s", name, value), 0);
}

/* The first group of each match. */
static GPtrArray *find_all(Arena *arena, const char *pattern, const char *text)
{
    GPtrArray *found = arena_list(arena);
    g_autoptr(GRegex) regex = text_pattern(pattern, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        list_add(found, arena_own(arena, g_match_info_fetch(match, 1), g_free));
    return found;
}

/* WORDS has one word or setting on each line. */
static void read_words(Arena *arena, Privacy *privacy, const char *words)
{
    FOR_EACH (const char, folder, find_all(arena, HOME_FOLDER, words)) {
        add_home(arena, privacy, folder);
        add_user(arena, privacy, strrchr(folder, '/') + 1);
    }
    FOR_EACH (const char, setting, find_all(arena, "^(?:-D|--)?([A-Za-z_][\\w-]*=.*)", words)) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        g_autofree char *value = g_shell_unquote(parts[1], NULL);
        add_secret(arena, privacy, g_strdelimit(parts[0], "-", '_'),
                   value && strstr(parts[1], value) ? value : parts[1]);
    }
    FOR_EACH (const char, password, find_all(arena, "://[^/\\s:@]+:([^/\\s@]+)@", words))
        add_secret(arena, privacy, "URL_PASSWORD", password);
}

static void add_steps(GPtrArray *words, const GPtrArray *steps)
{
    FOR_EACH (const Step, step, steps) {
        strings_add_all(words, step->argv);
        strings_add_all(words, step->env);
    }
}

static char *recorded_words(const Subject *subject)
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

Privacy privacy_gather(Arena *arena, const Subject *subject)
{
    const ToolchainFacts *facts = subject->judgement->cell->toolchain;
    Privacy privacy = {arena_list(arena), arena_list(arena), arena_list(arena), arena_list(arena)};
    add_home(arena, &privacy, g_get_home_dir());
    add_user(arena, &privacy, g_get_user_name());
    add_user(arena, &privacy, g_getenv("USER"));
    add_user(arena, &privacy, g_getenv("LOGNAME"));
    add_once(arena, privacy.nodes, facts->node, SHORTEST_NODE);
    add_once(arena, privacy.nodes, facts->built_on, SHORTEST_NODE);
    g_auto(GStrv) names = g_listenv();
    FOR_STRINGS (name, names)
        add_secret(arena, &privacy, name, g_getenv(name));
    g_autofree char *words = recorded_words(subject);
    read_words(arena, &privacy, words);
    return privacy;
}

static GPtrArray *neutral_swaps(Arena *arena, const Privacy *privacy, SwapPlace names,
                                const char *mask)
{
    GPtrArray *swaps = arena_list(arena);
    FOR_EACH (const char, secret, privacy->secrets)
        swap_add(arena, swaps, SWAP_ANYWHERE, strchr(secret, '=') + 1, mask ? mask : "REDACTED");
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
    return arena_own(arena, swap_all(neutral_swaps(arena, privacy, SWAP_WORD, mask), text), g_free);
}

/* Offsets in an object file must stay as they are. */
static void blot_out(char *bytes, size_t length, const GPtrArray *swaps)
{
    FOR_EACH (const Swap, swap, swaps) {
        size_t size = strlen(swap->from);
        for (char *at = bytes; size >= SHORTEST_NODE &&
                               (at = memmem(at, length - (size_t)(at - bytes), swap->from, size));
             at += size)
            memset(at, 'x', size);
    }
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
    g_autofree char *code =
        swap_all(neutral_swaps(arena, privacy, SWAP_COMPONENT, NULL), file->bytes);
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
    if (tree_file_is_text(file)) {
        copy->bytes = arena_own(arena, clean_source(arena, privacy, file), g_free);
        copy->length = strlen(copy->bytes);
        return copy;
    }
    char *bytes = memcpy(arena_alloc(arena, file->length + 1), file->bytes, file->length);
    blot_out(bytes, file->length, neutral_swaps(arena, privacy, SWAP_WORD, NULL));
    copy->bytes = bytes;
    return copy;
}

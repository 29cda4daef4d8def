#include "intake/compdb.h"

#include <string.h>

#include "base/files.h"
#include "base/json.h"
#include "base/list.h"
#include "base/text.h"
#include "intake/drivers.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define C_MAIN "^[ \\t]*(?:(?:int|auto|void)\\s+)?main\\s*\\("
#define FORTRAN_MAIN "(?i)^[ \\t]*program[ \\t]+\\w+[ \\t]*(?:[!;].*)?$"

/* Flags of a compile that its link needs too. */
#define FOR_LINK_TOO "^-(O|g|m|f(?!PI[CE]|pi[ce])|pthread|stdlib=|-offload|-cuda|-rocm|acc|gpu)"

static json_t *load(Arena *arena, const char *path, GError **error)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return NULL;
    json_error_t cause;
    json_t *entries = json_own(
        arena,
        json_loads(text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0),
                   0, &cause));
    if (!entries)
        fail_at(error, (Location){path, MAX(cause.line, 1)}, "%s", cause.text);
    else if (json_array_size(entries) == 0)
        fail(error, "%s is not a list of compile commands", path);
    return json_array_size(entries) > 0 ? entries : NULL;
}

static Strings words_of(Build *build, const json_t *entry)
{
    Strings words = json_get_texts(build->arena, entry, "arguments");
    char **split = NULL;
    if (!words[0] && json_get_text(entry, "command") &&
        g_shell_parse_argv(json_get_text(entry, "command"), NULL, &split, NULL))
        words = arena_own(build->arena, split, (GDestroyNotify)g_strfreev);
    return drivers_find(build->catalog, words);
}

static bool add_entry(Build *build, const char *path, const json_t *entry, size_t index,
                      GError **error)
{
    Arena *arena = build->arena;
    const char *folder = json_get_text(entry, "directory");
    Strings words = words_of(build, entry);
    if (!folder || !words)
        return fail(error,
                    "%s: entry %zu needs a 'directory', and a 'command' or 'arguments' "
                    "that names a compiler which offcheck knows",
                    path, index + 1);
    const char *beside = files_parent(arena, arena_own(arena, files_resolve(path), free));
    guint before = build->actions->len;
    build_add(build,
              traced_new(arena, words, NULL, NULL, files_locate_folder(arena, beside, folder)));
    for (guint i = before; i < build->actions->len; i++) {
        const Action *action = build->actions->pdata[i];
        if (action->kind == ACTION_COMPILE && !files_is_regular(action->source))
            return fail(error,
                        "%s: entry %zu compiles %s, which is not there; if the build "
                        "generates it, build first",
                        path, index + 1, action->source);
    }
    return true;
}

static bool has_main(const Action *compile)
{
    g_autofree char *text = NULL;
    g_autoptr(GRegex) pattern = text_pattern(
        language_of_source(compile->source) == LANGUAGE_FORTRAN ? FORTRAN_MAIN : C_MAIN, NULL);
    return g_file_get_contents(compile->source, &text, NULL, NULL) &&
           g_regex_match(pattern, text, 0, NULL);
}

/* By --main, or by the program's name, which CMake also gives to the folder of its objects. */
static bool is_chosen(Arena *arena, const CompileDatabase *database, const Action *compile)
{
    if (database->main)
        return g_str_equal(
            compile->source,
            files_locate(arena, files_locate_folder(arena, ".", "."), database->main));
    const char *name = database->program ? files_name(database->program) : NULL;
    return name && (g_str_equal(files_stem(arena, compile->source), name) ||
                    strstr(compile->output, arena_printf(arena, "/%s.dir/", name)));
}

/* Each source once. Those with a main program go to MAINS, and the others to PARTS. */
static const Action *sort_compiles(Build *build, const CompileDatabase *database, GPtrArray *mains,
                                   GPtrArray *parts)
{
    const Action *chosen = NULL;
    GHashTable *seen = arena_table(build->arena);
    FOR_EACH (const Action, action, build->actions) {
        if (action->kind == ACTION_LINK && action->only_compiles)
            list_add(parts, action);
        if (action->kind != ACTION_COMPILE || !g_hash_table_add(seen, (char *)action->source))
            continue;
        bool is_wanted = is_chosen(build->arena, database, action);
        bool is_main = has_main(action) || (is_wanted && database->main);
        list_add(is_main ? mains : parts, action);
        chosen = is_main && is_wanted ? action : chosen;
    }
    return chosen || database->main || mains->len != 1 ? chosen : mains->pdata[0];
}

static void add_link(Build *build, const CompileDatabase *database, const GPtrArray *parts)
{
    Arena *arena = build->arena;
    const Action *first = parts->pdata[0];
    const Action *leader = first;
    GPtrArray *argv = arena_list(arena);
    FOR_EACH (const Action, part, parts) {
        leader = part->driver > leader->driver ? part : leader;
        FOR_EACH (const Argument, flag, part->arguments)
            if (!flag->option && text_matches(FOR_LINK_TOO, flag->text) &&
                !strings_contain(argv, flag->text))
                list_add(argv, flag->text);
    }
    g_ptr_array_insert(argv, 0, (char *)leader->command->argv[0]);
    FOR_EACH (const Action, part, parts)
        list_add(argv, part->output);
    FOR_STRINGS (flag, database->link_flags)
        list_add(argv, flag);
    list_add(argv, "-lm");
    list_add(argv, "-o");
    list_add(argv, database->program ? database->program
                                     : arena_printf(arena, "%s/a.out", first->command->folder));
    build_add(build, traced_new(arena, arena_strings(arena, argv), NULL, NULL,
                                files_locate_folder(arena, ".", ".")));
}

bool compdb_read(Build *build, const CompileDatabase *database, GError **error)
{
    const json_t *entries = load(build->arena, database->path, error);
    if (!entries)
        return false;
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!add_entry(build, database->path, json_array_get(entries, i), i, error))
            return false;
    GPtrArray *mains = arena_list(build->arena);
    GPtrArray *parts = arena_list(build->arena);
    const Action *chosen = sort_compiles(build, database, mains, parts);
    if (chosen) {
        g_ptr_array_insert(parts, 0, (void *)chosen);
        add_link(build, database, parts);
    } else if (database->main) {
        return fail(error, "--main %s: %s does not compile it", database->main, database->path);
    } else if (mains->len > 1) {
        return fail(error,
                    "%u sources have a main program, such as %s and %s; pick one with --main",
                    mains->len, ((const Action *)mains->pdata[0])->source,
                    ((const Action *)mains->pdata[1])->source);
    }
    return build->actions->len > 0 ||
           fail(error, "%s compiles no C, C++ or Fortran source", database->path);
}

#include "triage/bisect/series.h"

#include <glob.h>
#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/placeholder.h"
#include "base/text.h"
#include "base/yaml_writer.h"
#include "triage/bisect/axis_series.h"
#include "triage/tree.h"

int series_compare(const void *left, const void *right)
{
    return strverscmp(*(Strings)left, *(Strings)right);
}

static GPtrArray *find_paths(Arena *arena, const char *pattern)
{
    GPtrArray *paths = arena_list(arena);
    glob_t found = {0};
    if (glob(pattern, GLOB_TILDE, NULL, &found) == 0)
        FOR_STRINGS (path, found.gl_pathv)
            list_add(paths, arena_text(arena, path));
    globfree(&found);
    g_ptr_array_sort(paths, series_compare);
    return paths;
}

static bool is_prefix(const Catalog *catalog, const char *name)
{
    return !catalog_toolchain(catalog, name) && files_is_folder(name);
}

/* Adds the toolchains and folders that OPERAND stands for. */
static bool expand(Arena *arena, const Catalog *catalog, const char *operand, GPtrArray *names,
                   GError **error)
{
    GPtrArray *matching = arena_list(arena);
    FOR_EACH (const Toolchain, toolchain, catalog->toolchains)
        if (g_pattern_match_simple(operand, toolchain->name))
            list_add(matching, toolchain->name);
    g_ptr_array_sort(matching, series_compare);
    if (matching->len == 0 && files_is_folder(operand))
        list_add(matching, operand);
    if (matching->len == 0)
        FOR_EACH (const char, path, find_paths(arena, operand))
            if (files_is_folder(path))
                list_add(matching, path);
    g_ptr_array_extend(names, matching, NULL, NULL);

    /* A shell's glob also finds the logs that lie beside nightly builds. */
    if (matching->len > 0 || files_exist(operand))
        return true;
    if (strchr(operand, '/'))
        return fail(error, "no folder matches '%s'", operand);
    return catalog_select_toolchains(arena, catalog, (const char *[]){operand, NULL}, error);
}

/* A shell that expanded a glob has put r10 before r9. Any other order is the user's own. */
static void undo_shell_order(const Catalog *catalog, GPtrArray *names)
{
    bool is_natural = true;
    for (guint i = 0; i < names->len; i++) {
        if (!is_prefix(catalog, names->pdata[i]) ||
            (i > 0 && strcmp(names->pdata[i - 1], names->pdata[i]) >= 0))
            return;
        is_natural &= i == 0 || series_compare(&names->pdata[i - 1], &names->pdata[i]) < 0;
    }
    if (!is_natural)
        notice("the shell has sorted these folders alphabetically; bisect takes them in the order "
               "of their version numbers");
    g_ptr_array_sort(names, series_compare);
}

/* Whether two toolchains' names differ only in their numbers, and LEFT is the older. */
static bool is_older(const char *left, const char *right)
{
    g_auto(GStrv) left_words = g_regex_split_simple("[\\d.]+", left, 0, 0);
    g_auto(GStrv) right_words = g_regex_split_simple("[\\d.]+", right, 0, 0);
    return g_strv_equal((Strings)left_words, (Strings)right_words) && strverscmp(left, right) < 0;
}

/* Puts OWN among NAMES, if it is a version between two of them. */
static void insert_own(const char *own, GPtrArray *names)
{
    for (guint i = 1; i < names->len && !strings_contain(names, own); i++)
        if (is_older(names->pdata[i - 1], own) && is_older(own, names->pdata[i]))
            g_ptr_array_insert(names, (gint)i, (char *)own);
}

static bool add_toolchains(Arena *arena, Series *series, Strings operands, GError **error)
{
    const Catalog *catalog = &series->catalog;
    GPtrArray *names = arena_list(arena);
    FOR_STRINGS (operand, operands)
        if (!expand(arena, catalog, operand, names, error))
            return false;
    undo_shell_order(catalog, names);
    if (!operands && series->cell.toolchain)
        list_add(names, series->cell.toolchain->name);
    if (series->cell.toolchain)
        insert_own(series->cell.toolchain->name, names);
    FOR_EACH (const char, name, names) {
        Candidate *candidate = ARENA_NEW(arena, Candidate);
        *candidate = (Candidate){.name = name, .toolchain = catalog_toolchain(catalog, name)};
        list_add(series->candidates, candidate);
        if (candidate->toolchain)
            continue;
        candidate->toolchain = series->cell.toolchain;
        candidate->prefix = files_absolute(arena, NULL, name);
        if (!candidate->toolchain)
            return fail(error,
                        "%s is an install prefix, so CELL must name the toolchain whose flags its "
                        "compilers are to use",
                        name);
    }
    return true;
}

Series *series_new(Arena *arena, const Catalog *catalog, const char *cell, const char *axis,
                   Strings operands, GError **error)
{
    Series *series = ARENA_NEW(arena, Series);
    *series = (Series){.catalog = *catalog, .candidates = arena_list(arena)};
    const char *root = NULL;
    if (!cellname_find(catalog, cell, &series->cell, error) ||
        !(axis ? axis_series_fill(arena, series, axis, operands, error)
               : add_toolchains(arena, series, operands, error)) ||
        !(root = tree_make_scratch(arena, error)))
        return NULL;
    series->catalog.roots = arena_list(arena);
    g_ptr_array_extend(series->catalog.roots, catalog->roots, NULL, NULL);
    list_add(series->catalog.roots, root);
    return series;
}

bool series_is_own(const Series *series, const Candidate *candidate)
{
    if (series->axis)
        return g_str_equal(candidate->value->label,
                           axis_value(series->axis, series->cell.combination)->label);
    return !candidate->prefix && candidate->toolchain == series->cell.toolchain;
}

/* The toolchain's own names for the compiler, or one of them with a version after it. */
static const char *find_compiler(Arena *arena, const Candidate *candidate, Language language)
{
    const GPtrArray *const maps[] = {candidate->toolchain->compilers,
                                     candidate->toolchain->other_names};
    const char *bin = arena_printf(arena, "%s/bin", candidate->prefix);
    g_autoptr(GPtrArray) present = files_list(bin, NULL);
    for (size_t i = 0; present && i < G_N_ELEMENTS(maps); i++) {
        const Binding *binding = bindings_find(maps[i], language_names[language]);
        FOR_STRINGS (word, binding ? words_texts(arena, binding->words) : NULL) {
            g_autofree char *name = g_path_get_basename(word);
            size_t length = strlen(name);
            FOR_EACH (const char, file, present)
                if (g_str_has_prefix(file, name) &&
                    (!file[length] || (file[length] == '-' && g_ascii_isdigit(file[length + 1]))))
                    return arena_printf(arena, "%s/%s", bin, file);
        }
    }
    return NULL;
}

/* The folders BELOW the candidate's prefix, and then the INHERITED ones. */
static json_t *search_path(Arena *arena, const Candidate *candidate, Strings below,
                           const GPtrArray *inherited)
{
    g_autofree char *prefix = placeholder_escape(candidate->prefix);
    json_t *folders = json_array();
    FOR_STRINGS (folder, below)
        json_array_append_new(folders, json_text(arena_printf(arena, "%s/%s", prefix, folder)));
    FOR_EACH (const Word, word, inherited)
        json_array_append_new(folders, json_text(word->text));
    return folders;
}

static const Toolchain *describe_prefix(Arena *arena, const Series *series,
                                        const Candidate *candidate, GError **error)
{
    g_autoptr(json_t) compilers = json_object();
    for (Language language = 0; language <= LANGUAGE_FORTRAN; language++) {
        const char *compiler = find_compiler(arena, candidate, language);
        if (compiler)
            json_object_set_new(compilers, language_names[language],
                                json_pack("[o]", json_text(compiler)));
    }
    if (json_object_size(compilers) == 0) {
        fail_lacking(error, "its bin/ folder has none of the compilers that %s uses",
                     candidate->toolchain->name);
        return NULL;
    }
    const Toolchain *base = candidate->toolchain;
    g_autoptr(json_t) file = json_pack(
        "{so sO so so}", "extends", json_text(base->name), "compilers", compilers, "path",
        search_path(arena, candidate, (const char *[]){"bin", NULL}, base->path), "library_path",
        search_path(arena, candidate, (const char *[]){"lib64", "lib", NULL}, base->library_path));
    const char *yaml = yaml_format(arena, file);

    const GPtrArray *roots = series->catalog.roots;
    g_autofree char *last = g_path_get_basename(candidate->prefix);
    g_strcanon(last, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    const char *name = arena_printf(arena, "%s+%s", candidate->toolchain->name, last);
    const char *folder =
        arena_printf(arena, "%s/toolchains", (const char *)roots->pdata[roots->len - 1]);
    return files_make_folder(folder, error) &&
                   files_write(arena_printf(arena, "%s/%s.yaml", folder, name), yaml, strlen(yaml),
                               error)
               ? toolchain_load(arena, roots, name, error)
               : NULL;
}

Installation *series_install(Arena *arena, const Series *series, const Candidate *candidate,
                             Strings archs, GError **error)
{
    const Toolchain *toolchain =
        candidate->prefix ? describe_prefix(arena, series, candidate, error) : candidate->toolchain;
    return toolchain ? installation_find(arena, &series->catalog, toolchain, archs, error) : NULL;
}

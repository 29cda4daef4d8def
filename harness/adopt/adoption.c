#include "adopt/adoption.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/placeholder.h"
#include "base/text.h"
#include "base/yaml_writer.h"
#include "catalog/catalog.h"
#include "catalog/kinds.h"

enum { MOST_LEVELS = 12 };

typedef struct {
    Arena *arena;
    const Adoption *adoption;
    GHashTable *names;  /* of the cases so far */
    GPtrArray *support; /* TreeFile: what every case holds */
} CaseWriter;

/* One case, as it is put together. */
typedef struct {
    GPtrArray *files; /* TreeFile */
    json_t *document, *program, *run;
} CaseDraft;

char *adoption_safe_name(const char *text)
{
    char *name = g_strcanon(g_strdup(text), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.+-/", '_');
    for (char *at = name; *at; at++)
        if ((at == name || at[-1] == '/') && strchr(".+-", *at))
            *at = '_';
    return name;
}

/* A glob may match a test's path in the suite, or its base name. */
static bool matches(const char *glob, const char *test)
{
    return g_pattern_match_simple(glob, test) || g_pattern_match_simple(glob, files_name(test));
}

static bool is_test(const Adoption *adoption, const char *test, const char *path)
{
    bool is_wanted = !adoption->patterns;
    FOR_STRINGS (glob, adoption->patterns)
        is_wanted |= matches(glob, test);
    FOR_STRINGS (glob, adoption->exclusions)
        is_wanted &= !matches(glob, test);
    FOR_EACH (const TestNeeds, needs, adoption->needs)
        is_wanted &= !strings_contain(needs->sources, path);
    return is_wanted && language_of_source(test) != LANGUAGE_NONE && files_is_regular(path);
}

static bool find_tests(const Adoption *adoption, const char *below, int level, GPtrArray *tests,
                       GError **error)
{
    g_autofree char *folder = g_build_filename(adoption->folder, below, NULL);
    g_autoptr(GPtrArray) names = files_list(folder, error);
    if (!names)
        return false;
    if (level > MOST_LEVELS)
        return fail(error, "%s is more than %d folders deep", folder, MOST_LEVELS);
    FOR_EACH (const char, name, names) {
        g_autofree char *test = g_build_filename(below, name, NULL);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        bool is_entered = files_is_folder(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
                          !g_str_equal(path, adoption->root);
        if (is_entered && !find_tests(adoption, test, level + 1, tests, error))
            return false;
        if (is_test(adoption, test, path))
            strings_add(tests, test);
    }
    return true;
}

/* As a word of a case, in which a dollar sign would begin a placeholder. */
static json_t *literal(const char *prefix, const char *text)
{
    g_autofree char *escaped = placeholder_escape(text);
    g_autofree char *word = g_strconcat(prefix, escaped, NULL);
    return json_text(word);
}

/* WANTED, made safe, for the first ATTEMPT; then with a number before its extension. */
static const char *numbered_name(Arena *arena, const char *wanted, guint attempt)
{
    g_autofree char *name = adoption_safe_name(wanted);
    const char *extension = strrchr(name, '.') ? strrchr(name, '.') : name + strlen(name);
    return attempt == 1 ? arena_text(arena, name)
                        : arena_printf(arena, "%.*s-%u%s", (int)(extension - name), name, attempt,
                                       extension);
}

/* The case holds only a symlink, so headers beside the real file need a -I. */
static bool add_source(Arena *arena, const CaseDraft *draft, const char *path, GError **error)
{
    const char *beside = files_parent(arena, path);
    if (!g_utf8_validate(beside, -1, NULL))
        return fail(error, "the name of the folder %s is not UTF-8", beside);
    const char *name = NULL;
    for (guint attempt = 1; !name || tree_find(draft->files, name); attempt++)
        name = numbered_name(arena, files_name(path), attempt);
    json_array_append_new(json_object_get(draft->program, "sources"), json_text(name));
    json_array_insert_new(json_object_get(draft->program, "compile_flags"), 0,
                          literal("-I", beside));
    tree_add_text(arena, draft->files, name, path, TREE_LINK);
    return true;
}

/* Only a run with a command of its own starts in a copy of the case's folder. */
static bool add_data(Arena *arena, const CaseDraft *draft, const char *path, GError **error)
{
    const char *name = files_name(path);
    if (tree_find(draft->files, name) || g_str_equal(name, "case.yaml"))
        return fail(error, "--data %s: the test has another file of that name", path);
    json_set_text(draft->run, "command", "$test");
    tree_add_text(arena, draft->files, name, path, TREE_LINK);
    return true;
}

static void add_settings(const TestNeeds *needs, const CaseDraft *draft)
{
    if (needs->model)
        json_set_text(draft->document, "model", needs->model);
    if (needs->timeout)
        json_set_text(draft->run, "timeout", needs->timeout);
    if (needs->has_no_kernel)
        json_object_set_new(draft->run, "on_host", json_true());
    FOR_EACH (const char, flag, needs->flags) {
        bool is_library = text_matches("^-l|^-Wl,|^[^-].*\\.(a|so)$", flag);
        json_array_append_new(json_object_get(draft->program, is_library ? "link_flags" : "flags"),
                              literal("", flag));
    }
    FOR_EACH (const char, folder, needs->includes)
        json_array_append_new(json_object_get(draft->program, "compile_flags"),
                              literal("-I", folder));
    FOR_EACH (const char, setting, needs->env) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        json_object_set_new(json_object_get(draft->run, "env"), parts[0], literal("", parts[1]));
    }
}

static bool add_needs(Arena *arena, const TestNeeds *needs, const CaseDraft *draft, GError **error)
{
    add_settings(needs, draft);
    FOR_EACH (const char, path, needs->data)
        if (!add_data(arena, draft, path, error))
            return false;
    FOR_EACH (const char, source, needs->sources)
        if (!add_source(arena, draft, source, error))
            return false;
    return true;
}

static json_t *new_run(const CaseWriter *writer)
{
    json_t *conventions = conventions_json(writer->adoption->statuses, writer->adoption->outputs);
    return json_pack("{s{} so* so}", "env", "trace", writer->adoption->traces ? NULL : json_false(),
                     "conventions", conventions);
}

static CaseDraft begin_case(const CaseWriter *writer, const char *test)
{
    Arena *arena = writer->arena;
    CaseDraft draft = {.files = arena_list(arena), .run = new_run(writer)};
    draft.program = json_pack("{ss s[] s[s] s[] s[] s[]}", "program", "test", "sources",
                              "libraries", "status", "flags", "compile_flags", "link_flags");
    draft.document = json_own(
        arena, json_pack("{so ss s[{ss ss ss s[s]} o] so}", "title", json_text(test), "model",
                         "openmp", "build", "library", "status", "kind", "object", "model", "none",
                         "sources", ADOPTED_EXIT_SOURCE, draft.program, "run", draft.run));
    g_ptr_array_extend(draft.files, writer->support, NULL, NULL);
    return draft;
}

static AdoptedCase *make_case(const CaseWriter *writer, const char *test, GError **error)
{
    Arena *arena = writer->arena;
    CaseDraft draft = begin_case(writer, test);
    FOR_EACH (const TestNeeds, needs, writer->adoption->needs)
        if (matches(needs->glob, test) && !add_needs(arena, needs, &draft, error))
            return NULL;
    if (!add_source(arena, &draft, arena_printf(arena, "%s/%s", writer->adoption->folder, test),
                    error))
        return NULL;
    tree_add_text(arena, draft.files, "case.yaml", yaml_format(arena, draft.document), TREE_PLAIN);
    AdoptedCase *made = ARENA_NEW(arena, AdoptedCase);
    made->files = draft.files;
    for (guint attempt = 1; !made->name || !g_hash_table_add(writer->names, (char *)made->name);
         attempt++)
        made->name = numbered_name(arena, test, attempt);
    return made;
}

static bool check_selection(const Adoption *adoption, const GPtrArray *tests, GError **error)
{
    if (tests->len == 0)
        return fail(error, "%s holds no C, C++ or Fortran file%s", adoption->folder,
                    adoption->patterns || adoption->exclusions ? " that the patterns select" : "");
    FOR_EACH (const TestNeeds, needs, adoption->needs) {
        bool is_used = false;
        FOR_EACH (const char, test, tests)
            is_used |= matches(needs->glob, test);
        if (!is_used)
            return fail(error, "--for %s: no test matches", needs->glob);
    }
    return true;
}

/* Loads them in a scratch root, so that a wrong option leaves the user's root untouched. */
static bool check_cases(Arena *arena, const Adoption *adoption, const GPtrArray *cases,
                        GError **error)
{
    const char *root = tree_make_scratch(arena, error);
    FOR_EACH (const AdoptedCase, each, cases)
        if (!root ||
            !tree_write(each->files,
                        arena_printf(arena, "%s/cases/%s/%s", root, adoption->name, each->name),
                        error))
            return false;
    return catalog_load(arena, (const char *[]){root, NULL}, error) != NULL;
}

static bool read_support(CaseWriter *writer, GError **error)
{
    Arena *arena = writer->arena;
    g_autofree char *shipped = files_shipped_root();
    return tree_add(arena, writer->support,
                    arena_printf(arena, "%s/cases/support/exit_status.c", shipped),
                    ADOPTED_EXIT_SOURCE, error);
}

bool adoption_write(Arena *arena, const Adoption *adoption, AdoptionCounts *counts, GError **error)
{
    CaseWriter writer = {arena, adoption, arena_table(arena), arena_list(arena)};
    g_autoptr(GPtrArray) tests = strings_new();
    if (!find_tests(adoption, "", 0, tests, error) || !check_selection(adoption, tests, error) ||
        !read_support(&writer, error))
        return false;
    GPtrArray *cases = arena_list(arena);
    FOR_EACH (const char, test, tests) {
        const AdoptedCase *made = make_case(&writer, test, error);
        if (!made)
            return false;
        list_add(cases, made);
    }
    counts->tests = cases->len;
    return check_cases(arena, adoption, cases, error) &&
           adopted_refresh(arena,
                           arena_printf(arena, "%s/cases/%s", adoption->root, adoption->name),
                           adoption->folder, cases, &counts->refresh, error);
}

#include "catalog/adoption.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "catalog/catalog.h"
#include "catalog/kinds.h"

#define EXIT_SOURCE "offcheck_exit_status.c"

enum { MOST_LEVELS = 12 };

typedef struct {
    Arena *arena;
    const Adoption *adoption;
    const char *top;        /* of the new cases */
    const YamlNode *traces; /* NULL if they are not used */
} Writer;

char *adoption_safe_name(const char *text)
{
    char *name = g_strcanon(g_strdup(text), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.+-/", '_');
    for (char *at = name; *at; at++)
        if ((at == name || at[-1] == '/') && strchr(".+-", *at))
            *at = '_';
    return name;
}

/* A glob holds for a test's path in the suite, or for its bare name. */
static bool matches(const char *glob, const char *test)
{
    const char *slash = strrchr(test, '/');
    return g_pattern_match_simple(glob, test) || (slash && g_pattern_match_simple(glob, slash + 1));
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
    return is_wanted && language_of_source(test) != LANGUAGE_NONE &&
           g_file_test(path, G_FILE_TEST_IS_REGULAR);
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
    g_auto(GStrv) parts = g_strsplit(text, "$", -1);
    g_autofree char *escaped = g_strjoinv("$$", parts);
    g_autofree char *word = g_strconcat(prefix, escaped, NULL);
    return json_text(word);
}

static const char *unused_name(Arena *arena, const char *folder, const char *wanted)
{
    g_autofree char *name = adoption_safe_name(wanted);
    const char *extension = strrchr(name, '.') ? strrchr(name, '.') : name + strlen(name);
    const char *free_name = arena_text(arena, name);
    for (guint i = 2; files_exist(arena_printf(arena, "%s/%s", folder, free_name)); i++)
        free_name = arena_printf(arena, "%.*s-%u%s", (int)(extension - name), name, i, extension);
    return free_name;
}

/* The link stands elsewhere, so what the file includes from beside itself needs a flag. */
static bool add_source(const Writer *writer, const char *folder, const char *path, json_t *program,
                       GError **error)
{
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *beside = g_path_get_dirname(path);
    if (!g_utf8_validate(beside, -1, NULL))
        return fail(error, "the name of the folder %s is not UTF-8", beside);
    const char *name = unused_name(writer->arena, folder, base);
    json_array_append_new(json_object_get(program, "sources"), json_text(name));
    json_array_insert_new(json_object_get(program, "compile_flags"), 0, literal("-I", beside));
    return symlink(path, arena_printf(writer->arena, "%s/%s", folder, name)) == 0 ||
           fail_system(error, "cannot make a link in %s", folder);
}

/* Only a run with a command of its own starts in a copy of the case's folder. */
static bool add_data(const char *folder, const char *path, json_t *run, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *link = g_build_filename(folder, name, NULL);
    json_set_text(run, "command", "$test");
    return symlink(path, link) == 0 ||
           fail(error, "--data %s: the test has another file of that name", path);
}

static void add_needs(const TestNeeds *needs, json_t *document, json_t *program, json_t *run)
{
    if (needs->model)
        json_set_text(document, "model", needs->model);
    if (needs->timeout)
        json_set_text(run, "timeout", needs->timeout);
    if (needs->has_no_kernel)
        json_object_set_new(run, "kernels", json_integer(0));
    FOR_EACH (const char, flag, needs->flags) {
        bool is_library = g_regex_match_simple("^-l|^-Wl,|^[^-].*\\.(a|so)$", flag, G_REGEX_RAW, 0);
        json_array_append_new(json_object_get(program, is_library ? "link_flags" : "flags"),
                              literal("", flag));
    }
    FOR_EACH (const char, folder, needs->includes)
        json_array_append_new(json_object_get(program, "compile_flags"), literal("-I", folder));
    FOR_EACH (const char, setting, needs->env) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        json_object_set_new(json_object_get(run, "env"), parts[0], literal("", parts[1]));
    }
}

static json_t *new_run(const Writer *writer)
{
    json_t *conventions = json_object();
    json_t *env = json_object();
    for (Sign sign = 0; sign < SIGN_COUNT; sign++) {
        json_t *outputs = json_texts(writer->adoption->outputs[sign]);
        if (sign == SIGN_DEVICE && writer->traces)
            FOR_EACH (const YamlNode, pattern, yaml_get(writer->traces, "launch")->items)
                json_array_append_new(outputs, json_text(pattern->text));
        g_autoptr(json_t) entry = json_pack(
            "{so so}", "exit", json_texts(writer->adoption->statuses[sign]), "output", outputs);
        if (json_array_size(outputs) > 0 || writer->adoption->statuses[sign])
            json_object_set(conventions, sign_names[sign], entry);
    }
    if (writer->traces)
        FOR_EACH (const YamlNode, value, yaml_get(writer->traces, "env")->items)
            json_set_text(env, value->key->text, value->text);
    return json_pack("{so so}", "env", env, "conventions", conventions);
}

/* JSON is YAML too, and keeps every name and flag as it is. */
static bool write_case(const Writer *writer, const char *test, GError **error)
{
    Arena *arena = writer->arena;
    const char *folder =
        arena_printf(arena, "%s/%s", writer->top, unused_name(arena, writer->top, test));
    json_t *program = json_pack("{ss s[] s[s] s[] s[] s[]}", "program", "test", "sources",
                                "libraries", "status", "flags", "compile_flags", "link_flags");
    json_t *run = new_run(writer);
    g_autoptr(json_t) document =
        json_pack("{so ss s[{ss ss ss s[s]} o] so}", "title", json_text(test), "model", "openmp",
                  "build", "library", "status", "kind", "object", "model", "none", "sources",
                  EXIT_SOURCE, program, "run", run);
    g_autofree char *shipped = files_shipped_root();
    if (!files_copy(arena_printf(arena, "%s/cases/support/exit_status.c", shipped),
                    arena_printf(arena, "%s/" EXIT_SOURCE, folder), error))
        return false;
    FOR_EACH (const TestNeeds, needs, writer->adoption->needs) {
        if (!matches(needs->glob, test))
            continue;
        add_needs(needs, document, program, run);
        FOR_EACH (const char, path, needs->data)
            if (!add_data(folder, path, run, error))
                return false;
        FOR_EACH (const char, source, needs->sources)
            if (!add_source(writer, folder, source, program, error))
                return false;
    }
    if (!add_source(writer, folder, arena_printf(arena, "%s/%s", writer->adoption->folder, test),
                    program, error))
        return false;
    g_autofree char *text = json_pretty(document);
    return files_write(arena_printf(arena, "%s/case.yaml", folder), text, strlen(text), error);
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

bool adoption_write(Arena *arena, const Adoption *adoption, guint *count, GError **error)
{
    g_autofree char *shipped = files_shipped_root();
    Writer writer = {arena, adoption,
                     arena_printf(arena, "%s/cases/%s", adoption->root, adoption->name), NULL};
    g_autoptr(GPtrArray) tests = strings_new();
    if (files_exist(writer.top))
        return fail(error, "%s exists; remove it, or give another --name", writer.top);
    if (!find_tests(adoption, "", 0, tests, error) || !check_selection(adoption, tests, error) ||
        (adoption->traces &&
         !(writer.traces = yaml_load(
               arena, arena_printf(arena, "%s/cases/support/launch_traces.yaml", shipped), error))))
        return false;

    bool valid = true;
    FOR_EACH (const char, test, tests)
        valid = valid && write_case(&writer, test, error);
    *count = tests->len;
    if (valid && catalog_load(arena, (const char *[]){adoption->root, NULL}, error))
        return true;
    files_remove(writer.top);
    return false;
}

#include "catalog/resolved_case.h"

#include <string.h>

#include "base/list.h"

enum { MAX_COUNT = 100000 };

static const char *const library_kind_names[] = {"static", "shared", "object", "dlopen", NULL};

static char *expand_to_text(const Word *word, const Scope *scope, GError **error)
{
    g_autoptr(GPtrArray) words = strings_new();
    return placeholder_expand(word, scope, words, error) ? strings_join(words, " ") : NULL;
}

/* Leaves CHOICE alone if WORD is NULL; read_count does likewise. */
static bool read_choice(const Word *word, const Scope *scope, const char *what, Strings choices,
                        void *choice, GError **error)
{
    if (!word)
        return true;
    g_autofree char *text = expand_to_text(word, scope, error);
    return text && fields_choose(text, word->at, what, choices, choice, error);
}

static bool read_count(const Word *word, const Scope *scope, const char *what, guint least,
                       guint *count, GError **error)
{
    if (!word)
        return true;
    g_autofree char *text = expand_to_text(word, scope, error);
    guint64 number = 0;
    if (!text)
        return false;
    if (!g_ascii_string_to_unsigned(text, 10, least, MAX_COUNT, &number, NULL))
        return fail_at(error, word->at, "%s must be a whole number from %u to %d, not '%s'", what,
                       least, MAX_COUNT, text);
    *count = (guint)number;
    return true;
}

static bool check_source(const Case *reproducer, const char *source, Location at, GError **error)
{
    g_autofree char *enclosed = g_strconcat("/", source, NULL);
    if (g_path_is_absolute(source) || strstr(enclosed, "/../") || *source == '.')
        return fail_at(error, at, "source '%s' must be a plain path inside the case's folder",
                       source);
    g_autofree char *path = g_build_filename(reproducer->folder, source, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail_at(error, at, "missing source '%s': there is no such file in %s", source,
                       reproducer->folder);
    return language_of_source(source) != LANGUAGE_NONE ||
           fail_at(error, at, "source '%s' has no extension of C, C++ or Fortran", source);
}

static bool read_sources(const ResolvedCase *resolved, BuildTarget *part, const Scope *scope,
                         GError **error)
{
    FOR_EACH (const Word, word, part->entry->sources) {
        g_autoptr(GPtrArray) sources = strings_new();
        if (!placeholder_expand(word, scope, sources, error))
            return false;
        FOR_EACH (const char, written, sources) {
            const char *source = written + (g_str_has_prefix(written, "./") ? 2 : 0);
            if (!check_source(resolved->reproducer, source, word->at, error))
                return false;
            strings_add(part->sources, source);
        }
    }
    return part->sources->len > 0 || part->entry->kind == ENTRY_COMMAND ||
           fail_at(error, part->entry->at, "'%s' has no sources", part->entry->name->text);
}

static bool add_library(const ResolvedCase *resolved, BuildTarget *part, const char *name,
                        Location at, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const BuildTarget, earlier, resolved->parts) {
        if (earlier == part || earlier->entry->kind != ENTRY_LIBRARY)
            continue;
        if (g_str_equal(earlier->entry->name->text, name)) {
            list_add(part->libraries, earlier);
            return true;
        }
        list_add(names, earlier->entry->name->text);
    }
    if (case_artifact(resolved->reproducer, name))
        return fail_at(error, at, "'%s' is not a library that is built earlier", name);
    return fields_fail_unknown(error, at, "library", name, names);
}

static bool read_libraries(const ResolvedCase *resolved, BuildTarget *part, const Scope *scope,
                           GError **error)
{
    FOR_EACH (const Word, word, part->entry->libraries) {
        g_autoptr(GPtrArray) names = strings_new();
        if (!placeholder_expand(word, scope, names, error))
            return false;
        FOR_EACH (const char, name, names)
            if (!add_library(resolved, part, name, word->at, error))
                return false;
    }
    return true;
}

static void part_free(void *value)
{
    BuildTarget *part = value;
    g_ptr_array_unref(part->sources);
    g_ptr_array_unref(part->libraries);
    g_free(part);
}

static bool add_part(ResolvedCase *resolved, const BuildEntry *entry, const Scope *scope,
                     GError **error)
{
    BuildTarget *part = g_new(BuildTarget, 1);
    *part = (BuildTarget){entry, resolved->model, LIBRARY_STATIC, strings_new(), g_ptr_array_new()};
    g_ptr_array_add(resolved->parts, part);
    return read_choice(entry->model, scope, "model", model_names, &part->model, error) &&
           read_choice(entry->library_kind, scope, "kind", library_kind_names, &part->library_kind,
                       error) &&
           read_sources(resolved, part, scope, error) &&
           read_libraries(resolved, part, scope, error);
}

static bool read_shape(ResolvedCase *resolved, GError **error)
{
    const Case *reproducer = resolved->reproducer;
    AxisScope axes = {.axes = &reproducer->axes, .combination = resolved->combination};
    Scope scope = axes_scope(&axes);
    static const char *const truths[] = {"false", "true", NULL};
    int on_host = 0;
    if (!read_choice(reproducer->model, &scope, "model", model_names, &resolved->model, error) ||
        !read_choice(reproducer->run.on_host, &scope, "on_host", truths, &on_host, error) ||
        !read_count(reproducer->run.kernels, &scope, "kernels", 0, &resolved->kernels, error) ||
        !read_count(reproducer->run.ranks, &scope, "ranks", 1, &resolved->ranks, error))
        return false;
    resolved->on_host = on_host;
    if (resolved->model == MODEL_NONE || (on_host && !reproducer->run.kernels))
        resolved->kernels = 0;
    FOR_EACH (const BuildEntry, entry, reproducer->build)
        if (!add_part(resolved, entry, &scope, error))
            return false;
    return resolved->kernels == 0 || reproducer->run.command->len > 0 ||
           fail_at(error, reproducer->at,
                   "the case runs nothing, so no kernel can be seen on a device: add a program or "
                   "a run command, or write 'run: {kernels: 0}'");
}

ResolvedCase *resolved_case_new(const Case *reproducer, guint combination, GError **error)
{
    g_autoptr(ResolvedCase) resolved = g_new(ResolvedCase, 1);
    *resolved = (ResolvedCase){.reproducer = reproducer,
                               .combination = combination,
                               .parts = g_ptr_array_new_with_free_func(part_free),
                               .kernels = 1};
    return read_shape(resolved, error) ? g_steal_pointer(&resolved) : NULL;
}

void resolved_case_free(ResolvedCase *resolved)
{
    g_ptr_array_unref(resolved->parts);
    g_free(resolved);
}

typedef struct {
    const ResolvedCase *resolved;
    guint built; /* parts that come before the words being tried */
    const Scope *outer;
} ArtifactScope;

static bool look_up(void *context, const char *name, Location at, GPtrArray *out, GError **error)
{
    const ArtifactScope *state = context;
    const BuildEntry *artifact = case_artifact(state->resolved->reproducer, name);
    if (!artifact)
        return state->outer->look_up(state->outer->context, name, at, out, error);
    for (guint i = 0; i < state->built; i++) {
        const BuildTarget *part = state->resolved->parts->pdata[i];
        if (part->entry != artifact)
            continue;
        guint files = part->library_kind == LIBRARY_OBJECT ? part->sources->len : 1;
        while (files-- > 0)
            strings_add(out, name);
        return true;
    }
    return fail_at(error, at, "$%s is used before it is built", name);
}

static bool try_words(const GPtrArray *words, const Scope *scope, GError **error)
{
    g_autoptr(GPtrArray) out = strings_new();
    return placeholder_expand_all(words, scope, out, error);
}

static bool try_command(const GPtrArray *words, Location at, const Scope *scope, GError **error)
{
    g_autoptr(GPtrArray) out = strings_new();
    return placeholder_expand_all(words, scope, out, error) &&
           (out->len > 0 || fail_at(error, at, "the command is empty"));
}

static bool try_env(const GPtrArray *bindings, const Scope *scope, GError **error)
{
    g_autoptr(GPtrArray) out = strings_new();
    return placeholder_expand_env(bindings, scope, out, error);
}

bool resolved_case_try_words(const ResolvedCase *resolved, const Scope *outer, GError **error)
{
    const Case *reproducer = resolved->reproducer;
    ArtifactScope state = {resolved, 0, outer};
    Scope artifacts = {look_up, &state};
    AxisScope axes = {&reproducer->axes, resolved->combination, &artifacts, 0};
    Scope scope = axes_scope(&axes);
    FOR_EACH (const BuildEntry, entry, reproducer->build) {
        if (entry->kind == ENTRY_COMMAND && !try_command(entry->command, entry->at, &scope, error))
            return false;
        if (!try_words(entry->flags, &scope, error) ||
            !try_words(entry->compile_flags, &scope, error) ||
            !try_words(entry->link_flags, &scope, error) || !try_env(entry->env, &scope, error))
            return false;
        state.built++;
    }
    const RunEntry *run = &reproducer->run;
    if (run->command->len == 0)
        return true;
    const Word *first = run->command->pdata[0];
    return try_words(run->launcher, &scope, error) &&
           try_command(run->command, first->at, &scope, error) && try_env(run->env, &scope, error);
}

bool resolved_case_needs_several_devices(const ResolvedCase *resolved)
{
    FOR_EACH (const Axis, axis, resolved->reproducer->axes.list)
        if (axis_value(axis, resolved->combination)->requirements.several_devices)
            return true;
    return resolved->reproducer->requirements.several_devices;
}

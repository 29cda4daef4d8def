/* From two cells of a case to an editable case: axes are filled in, and other placeholders stay. */
#include <string.h>

#include "base/list.h"
#include "base/placeholder.h"
#include "triage/editable.h"

/* Stands for a placeholder's dollar sign while the literal ones are doubled again. */
#define DOLLAR "\x01"

typedef struct {
    Arena *arena;
    const Case *reproducer;
    guint combinations[SIDE_BOTH]; /* for each single side */
    GError *error;                 /* the first */
} AxisExpansion;

static bool leave_open(void *context G_GNUC_UNUSED, const char *name, Location at G_GNUC_UNUSED,
                       GPtrArray *out, GError **error G_GNUC_UNUSED)
{
    g_autofree char *placeholder = g_strconcat(DOLLAR "{", name, "}", NULL);
    strings_add(out, placeholder);
    return true;
}

static const char *as_written(Arena *arena, const char *expanded)
{
    g_autoptr(GRegex) whole = g_regex_new("^\\$\\{([a-z0-9_]+)\\}\\z", G_REGEX_RAW, 0, NULL);
    g_autofree char *text = g_strdelimit(placeholder_escape(expanded), DOLLAR, '$');
    return arena_own(arena, g_regex_replace(whole, text, -1, 0, "$\\1", 0, NULL), g_free);
}

/* LIST holds Binding for FORM_ENV, and otherwise Word. */
static GPtrArray *expand(AxisExpansion *expansion, const GPtrArray *list, Form form, Sides side)
{
    Scope outer = {leave_open, NULL};
    AxisScope axes = {&expansion->reproducer->axes, expansion->combinations[side], &outer, 0};
    Scope scope = axes_scope(&axes);
    g_autoptr(GPtrArray) expanded = strings_new();
    GError **error = expansion->error ? NULL : &expansion->error;
    (form == FORM_ENV ? placeholder_expand_env : placeholder_expand_all)(list, &scope, expanded,
                                                                         error);
    GPtrArray *words = arena_list(expansion->arena);
    FOR_EACH (const char, word, expanded)
        list_add(words, as_written(expansion->arena, word));
    return words;
}

/* Each side keeps its order. A word is shared where the control has it further on. */
static void add_list(AxisExpansion *expansion, Section *section, const char *key, Form form,
                     const GPtrArray *list)
{
    Arena *arena = expansion->arena;
    const GPtrArray *control = expand(expansion, list, form, SIDE_CONTROL);
    CaseKey *case_key = editable_key(arena, section, key, form);
    guint next = 0;
    FOR_EACH (const char, word, expand(expansion, list, form, SIDE_FAILING)) {
        guint same = next;
        while (same < control->len && !g_str_equal(control->pdata[same], word))
            same++;
        bool is_shared = same < control->len;
        for (; is_shared && next < same; next++)
            editable_add_piece(arena, case_key, control->pdata[next], SIDE_CONTROL);
        editable_add_piece(arena, case_key, word, is_shared ? SIDE_BOTH : SIDE_FAILING);
        next += is_shared;
    }
    for (; next < control->len; next++)
        editable_add_piece(arena, case_key, control->pdata[next], SIDE_CONTROL);
}

static void add_word(AxisExpansion *expansion, Section *section, const char *key, const Word *word)
{
    GPtrArray *list = arena_list(expansion->arena);
    if (word)
        list_add(list, word);
    add_list(expansion, section, key, FORM_ONE, list);
}

static void add_timeout(Arena *arena, Section *section, double seconds, double usual)
{
    if (seconds != usual)
        editable_set(arena, section, "timeout", arena_printf(arena, "%.10g", seconds));
}

static void add_entry(AxisExpansion *expansion, Section *section, const BuildEntry *entry)
{
    if (entry->kind == ENTRY_COMMAND) {
        add_list(expansion, section, "command", FORM_LIST, entry->command);
        editable_set(expansion->arena, section, "stage", stage_names[entry->stage]);
    } else {
        add_word(expansion, section, entry->kind == ENTRY_LIBRARY ? "library" : "program",
                 entry->name);
        add_word(expansion, section, "kind", entry->library_kind);
        add_word(expansion, section, "model", entry->model);
        add_list(expansion, section, "sources", FORM_LIST, entry->sources);
        add_list(expansion, section, "libraries", FORM_LIST, entry->libraries);
        add_list(expansion, section, "flags", FORM_LIST, entry->flags);
        add_list(expansion, section, "compile_flags", FORM_LIST, entry->compile_flags);
        add_list(expansion, section, "link_flags", FORM_LIST, entry->link_flags);
    }
    add_list(expansion, section, "env", FORM_ENV, entry->env);
    add_timeout(expansion->arena, section, entry->timeout, DEFAULT_BUILD_SECONDS);
}

static void add_run(AxisExpansion *expansion, Section *section, const RunEntry *run)
{
    add_list(expansion, section, "launcher", FORM_LIST, run->launcher);
    if (!run->is_default)
        add_list(expansion, section, "command", FORM_LIST, run->command);
    add_list(expansion, section, "env", FORM_ENV, run->env);
    add_word(expansion, section, "ranks", run->ranks);
    add_word(expansion, section, "kernels", run->kernels);
    add_word(expansion, section, "on_host", run->on_host);
    if (!run->trace)
        editable_set(expansion->arena, section, "trace", "false");
    g_autofree char *conventions = run->conventions ? json_line(run->conventions->written) : NULL;
    if (conventions)
        editable_add_piece(expansion->arena,
                           editable_key(expansion->arena, section, "conventions", FORM_MAP),
                           g_strchomp(conventions), SIDE_BOTH);
    if (run->needs_device)
        editable_set(expansion->arena, section, "needs_device", "true");
    add_timeout(expansion->arena, section, run->timeout, DEFAULT_RUN_SECONDS);
}

/* Leaves in ALLOWED what ALSO allows too. An empty list allows anything. */
static void narrow(GPtrArray *allowed, const GPtrArray *also)
{
    bool was_open = allowed->len == 0;
    for (guint i = allowed->len; i > 0; i--)
        if (!words_allow(also, allowed->pdata[i - 1]))
            g_ptr_array_remove_index(allowed, i - 1);
    FOR_EACH (const Word, word, also)
        if (was_open)
            list_add(allowed, word->text);
}

static json_t *requirements_of(const AxisExpansion *expansion, Sides side)
{
    static const char *const keys[] = {"family", "device", "host", "tools"};
    Arena *arena = expansion->arena;
    GPtrArray *all = arena_list(arena);
    list_add(all, &expansion->reproducer->requirements);
    FOR_EACH (const Axis, axis, expansion->reproducer->axes.list)
        list_add(all, &axis_value(axis, expansion->combinations[side])->requirements);

    GPtrArray *lists[] = {arena_list(arena), arena_list(arena), arena_list(arena),
                          arena_list(arena)};
    g_autoptr(GString) versions = g_string_new("");
    bool several_devices = false;
    FOR_EACH (const Requirements, each, all) {
        several_devices |= each->several_devices;
        narrow(lists[0], each->families);
        narrow(lists[1], each->devices);
        narrow(lists[2], each->hosts);
        FOR_EACH (const Word, tool, each->tools)
            list_add(lists[3], tool->text);
        if (each->version.text)
            g_string_append_printf(versions, " %s", each->version.text);
    }
    json_t *map = json_own(arena, json_object());
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (lists[i]->len > 0)
            json_object_set_new(map, keys[i], json_texts(arena_strings(arena, lists[i])));
    if (versions->len > 0)
        json_set_text(map, "version", versions->str + 1);
    if (several_devices)
        json_object_set_new(map, "several_devices", json_true());
    return json_object_size(map) > 0 ? map : NULL;
}

EditableCase *editable_of_case(Arena *arena, const Case *reproducer, guint failing, guint control,
                               GError **error)
{
    AxisExpansion expansion = {
        arena, reproducer, {[SIDE_CONTROL] = control, [SIDE_FAILING] = failing}, NULL};
    EditableCase *editable = editable_new(arena, reproducer->title);
    add_word(&expansion, editable->head, "model", reproducer->model);
    FOR_EACH (const Word, reference, reproducer->references)
        editable_add_piece(arena, editable_key(arena, editable->head, "references", FORM_LIST),
                           reference->text, SIDE_BOTH);
    editable->requires[SIDE_CONTROL] = requirements_of(&expansion, SIDE_CONTROL);
    editable->requires[SIDE_FAILING] = requirements_of(&expansion, SIDE_FAILING);
    FOR_EACH (const BuildEntry, entry, reproducer->build)
        add_entry(&expansion, editable_add_entry(arena, editable), entry);
    add_run(&expansion, editable->run, &reproducer->run);
    if (!expansion.error)
        return editable;
    fail_from(error, &expansion.error);
    return NULL;
}

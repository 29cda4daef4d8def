#include "intake/entries.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "intake/inputs.h"

/* Compiles that become one entry. */
typedef struct {
    GPtrArray *compiles, *flags;
    bool has_model;
    const Action *user; /* the only action that reads them, or NULL */
} CompileGroup;

typedef struct {
    Translator *translator;
    Arena *arena;
    const GPtrArray *actions;
    GHashTable *uses;      /* each compile to how often it is read */
    GHashTable *providers; /* each Fortran module to its compile */
    GHashTable *entered;   /* the compiles that are placed, or are being placed */
    GPtrArray *groups;
    CompileGroup *open; /* the last one, while the next compile may join it */
} CompileGrouper;

static void add_needed(Build *build, const Action *action, GHashTable *seen, GPtrArray *needed)
{
    if (!g_hash_table_add(seen, (void *)action))
        return;
    FOR_EACH (const Action, maker, inputs_makers(build, action))
        add_needed(build, maker, seen, needed);
    list_add(needed, action);
    if (!strstr(files_name(action->output), ".so"))
        return;
    /* The loader asks for a library by its soname, which is a link beside it. */
    const char *folder = files_parent(build->arena, action->output);
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        const Action *link =
            build_maker(build, files_locate(build->arena, folder, names->pdata[i]), NULL);
        if (link && link->kind == ACTION_SYMLINK && g_str_equal(link->source, action->output))
            add_needed(build, link, seen, needed);
    }
}

GPtrArray *entries_needed(Build *build, const GPtrArray *targets)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *needed = arena_list(build->arena);
    FOR_EACH (const Action, target, targets)
        add_needed(build, target, seen, needed);
    return needed;
}

static void note_providers(CompileGrouper *grouper, const GPtrArray *actions)
{
    FOR_EACH (const Action, action, actions) {
        if (action->kind != ACTION_COMPILE)
            continue;
        FOR_EACH (const char, name, scanner_modules(grouper->translator->scanner, action)->defined)
            g_hash_table_insert(grouper->providers, (char *)name, (void *)action);
    }
}

static bool may_join(const CompileGroup *open, const CompileGroup *next)
{
    if (!open || !next->user || open->user != next->user || open->has_model != next->has_model)
        return false;
    g_autofree char *ours = strings_join(open->flags, "\n");
    g_autofree char *theirs = strings_join(next->flags, "\n");
    return g_str_equal(ours, theirs);
}

static void place(CompileGrouper *grouper, const Action *compile, const Action *user);

/* Entries are built in order, so a module's must come first. Returns the flags that find those
 * which the build did not make. */
static GPtrArray *place_providers(CompileGrouper *grouper, const Action *compile)
{
    Translator *translator = grouper->translator;
    GPtrArray *flags = arena_list(grouper->arena);
    FOR_EACH (const char, name, scanner_modules(translator->scanner, compile)->used) {
        const Action *provider = g_hash_table_lookup(grouper->providers, name);
        const char *folder =
            provider ? NULL : scanner_take_module(translator->scanner, compile, name);
        if (provider && !g_hash_table_contains(grouper->entered, provider))
            place(grouper, provider, NULL);
        const char *flag = folder ? arena_printf(grouper->arena, "-I$case_dir/%s",
                                                 layout_folder_name(translator->layout, folder))
                                  : NULL;
        if (flag && !strings_contain(flags, flag))
            list_add(flags, flag);
    }
    return flags;
}

static void place(CompileGrouper *grouper, const Action *compile, const Action *user)
{
    if (!g_hash_table_add(grouper->entered, (void *)compile)) {
        grouper->open = NULL;
        return;
    }
    GPtrArray *module_flags = place_providers(grouper, compile);
    CompileGroup *group = ARENA_NEW(grouper->arena, CompileGroup);
    *group = (CompileGroup){
        arena_list(grouper->arena), translate_compile(grouper->translator, compile),
        translate_has_model(grouper->translator, compile),
        GPOINTER_TO_UINT(g_hash_table_lookup(grouper->uses, compile)) == 1 ? user : NULL};
    g_ptr_array_extend(group->flags, module_flags, NULL, NULL);
    if (!may_join(grouper->open, group)) {
        grouper->open = group;
        list_add(grouper->groups, group);
    }
    list_add(grouper->open->compiles, compile);
}

/* Only objects that stand side by side can share a placeholder. */
static void place_inputs(CompileGrouper *grouper, const Action *user)
{
    FOR_EACH (const Argument, argument, user->arguments) {
        const GPtrArray *inputs = inputs_of_argument(grouper->translator->build, user, argument);
        const Action *maker = inputs->len == 1 ? ((const Input *)inputs->pdata[0])->maker : NULL;
        if (maker && maker->kind == ACTION_COMPILE)
            place(grouper, maker, user);
        else
            grouper->open = NULL;
    }
}

static void make_groups(CompileGrouper *grouper)
{
    Build *build = grouper->translator->build;
    note_providers(grouper, build->actions);
    note_providers(grouper, grouper->actions);
    FOR_EACH (const Action, action, grouper->actions)
        FOR_EACH (Action, maker, inputs_makers(build, action))
            g_hash_table_insert(grouper->uses, maker,
                                (char *)g_hash_table_lookup(grouper->uses, maker) + 1);
    FOR_EACH (const Action, action, grouper->actions)
        if (action->kind != ACTION_COMPILE)
            place_inputs(grouper, action);
    FOR_EACH (const Action, action, grouper->actions)
        if (action->kind == ACTION_COMPILE)
            place(grouper, action, NULL);
}

/* The ending keeps it apart from every placeholder that offcheck or a toolchain defines. */
static const char *name_group(Arena *arena, const CompileGroup *group, GHashTable *used)
{
    const Action *first = group->compiles->pdata[0];
    const char *path = group->compiles->len > 1 ? group->user->output : first->source;
    g_autofree char *stem = g_ascii_strdown(files_stem(arena, path), -1);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_DIGITS, '_');
    const char *start = g_ascii_isalpha(*stem) ? "" : "x";
    const char *name = arena_printf(arena, "%s%s_o", start, stem);
    for (guint number = 2; !g_hash_table_add(used, (char *)name); number++)
        name = arena_printf(arena, "%s%s_%u_o", start, stem, number);
    return name;
}

static void add_list(Arena *arena, Section *entry, const char *key, const GPtrArray *words)
{
    FOR_EACH (const char, word, words)
        editable_add_piece(arena, editable_key(arena, entry, key, FORM_LIST), word, SIDE_BOTH);
}

static void add_group(Translator *translator, const CompileGroup *group, const char *name,
                      Section *entry)
{
    Arena *arena = translator->arena;
    GPtrArray *sources = arena_list(arena);
    FOR_EACH (Action, compile, group->compiles) {
        g_hash_table_insert(translator->placeholders, compile,
                            sources->len > 0 ? "" : (char *)arena_printf(arena, "$%s", name));
        list_add(sources, layout_name(translator->layout, compile->source));
    }
    editable_set(arena, entry, "library", name);
    editable_set(arena, entry, "kind", "object");
    if (!group->has_model && translator->model != MODEL_NONE)
        editable_set(arena, entry, "model", model_names[MODEL_NONE]);
    add_list(arena, entry, "sources", sources);
    add_list(arena, entry, "compile_flags", group->flags);
}

static void add_command(Translator *translator, const Action *action, Section *entry)
{
    add_list(translator->arena, entry, "command", translate_command(translator, action));
    editable_set(translator->arena, entry, "stage",
                 stage_names[action->only_compiles ? STAGE_COMPILE : STAGE_LINK]);
    layout_write_in(translator->layout, files_parent(translator->arena, action->output));
}

static void add_folders(CaseLayout *layout, EditableCase *editable)
{
    GPtrArray *words = arena_list(layout->arena);
    FOR_EACH (const char, folder, layout->written) {
        const char *name = layout_folder_name(layout, folder);
        if (!g_str_equal(name, "."))
            list_add(words, *name == '-' ? arena_printf(layout->arena, "./%s", name) : name);
    }
    if (words->len == 0)
        return;
    g_ptr_array_insert(words, 0, "mkdir");
    g_ptr_array_insert(words, 1, "-p");
    add_list(layout->arena, editable_add_entry(layout->arena, editable), "command", words);
}

void entries_add(Translator *translator, const GPtrArray *actions, EditableCase *editable)
{
    Arena *arena = translator->arena;
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) entered = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) placeholders = g_hash_table_new(NULL, NULL);
    CompileGrouper grouper = {translator,         arena,   actions,           uses,
                              arena_table(arena), entered, arena_list(arena), NULL};
    make_groups(&grouper);

    GHashTable *names = arena_table(arena);
    translator->placeholders = placeholders;
    FOR_EACH (const CompileGroup, group, grouper.groups)
        add_group(translator, group, name_group(arena, group, names),
                  editable_add_entry(arena, editable));
    add_folders(translator->layout, editable);
    FOR_EACH (const Action, action, actions)
        if (action->kind != ACTION_COMPILE)
            add_command(translator, action, editable_add_entry(arena, editable));
    translator->placeholders = NULL;
}

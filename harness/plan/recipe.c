#include "plan/recipe.h"

#include "base/list.h"
#include "base/text.h"
#include "plan/launcher.h"
#include "plan/sharing.h"
#include "probe/kept_ptx.h"

#define STEP_FOLDERS RUN_FOLDER "/steps/"

/* What a library or program has become. */
typedef struct {
    GPtrArray *paths;      /* what its placeholder stands for */
    GPtrArray *link_words; /* what a program that uses it adds to its link */
    GPtrArray *steps;      /* those that make it, and the libraries that it brings along */
    Language language;     /* the driver that those words need */
} Artifact;

/* A step as it is put together. */
typedef struct {
    GPtrArray *argv, *env, *needs;
    guint program; /* its position in argv: what comes before is a launcher */
} StepDraft;

typedef struct {
    StepTable *table;
    Arena *scratch;
    const CellNeeds *needs;
    const Installation *installation;
    Cell *cell;
    Scope outer, scope;
    GHashTable *artifacts; /* name to Artifact */
    GPtrArray *modules;    /* earlier Fortran compiles, whose folders hold .mod files */
    const Step *command;   /* the latest; it may have changed anything, so all later steps wait */
    bool keeps_products;   /* the cell may change its programs and libraries, so it shares none */
    StepDraft draft;
} Recipe;

static GPtrArray *scratch_strings(const Recipe *recipe)
{
    return arena_own(recipe->scratch, strings_new(), (GDestroyNotify)g_ptr_array_unref);
}

static void add_once(GPtrArray *steps, const Step *step)
{
    if (step && !g_ptr_array_find(steps, step, NULL))
        list_add(steps, step);
}

static void add_each_once(GPtrArray *steps, const GPtrArray *more)
{
    FOR_EACH (const Step, step, more)
        add_once(steps, step);
}

/* Using an artifact's path makes the step wait for it. */
static bool look_up(void *context, const char *name, Location at, GPtrArray *out, GError **error)
{
    Recipe *recipe = context;
    const Artifact *artifact = g_hash_table_lookup(recipe->artifacts, name);
    if (!artifact)
        return recipe->outer.look_up(recipe->outer.context, name, at, out, error);
    strings_add_all(out, strings_view(artifact->paths));
    add_each_once(recipe->draft.needs, artifact->steps);
    return true;
}

static bool add_words(Recipe *recipe, const GPtrArray *words, GError **error)
{
    return placeholder_expand_all(words, &recipe->scope, recipe->draft.argv, error);
}

static void add_word(Recipe *recipe, const char *word)
{
    strings_add(recipe->draft.argv, word);
}

static bool begin(Recipe *recipe, Strings base_env, const GPtrArray *own_env, GError **error)
{
    StepDraft *draft = &recipe->draft;
    *draft = (StepDraft){scratch_strings(recipe), scratch_strings(recipe),
                         arena_list(recipe->scratch), 0};
    add_once(draft->needs, recipe->command);
    strings_add_all(draft->env, base_env);

    GPtrArray *own = scratch_strings(recipe);
    if (!placeholder_expand_env(own_env, &recipe->scope, own, error))
        return false;
    invocation_lay_over(draft->env, strings_view(own));
    return true;
}

static Strings keep_words(Arena *arena, const GPtrArray *words, guint from, guint to)
{
    return arena_strings(arena, &(GPtrArray){words->pdata + from, to - from});
}

static Invocation finish(const Recipe *recipe, StepKind kind)
{
    Arena *arena = recipe->table->arena;
    const StepDraft *draft = &recipe->draft;
    const ExecEnv *exec_env = recipe->installation->exec_env;
    const RunSetting *run = kind == STEP_RUN ? &recipe->installation->run : NULL;
    const char *program = arena_text(arena, draft->argv->pdata[draft->program]);
    return (Invocation){
        .program = program,
        .arguments = keep_words(arena, draft->argv, draft->program + 1, draft->argv->len),
        .env = arena_strings(arena, draft->env),
        .is_built = invocation_path_is_built(program),
        .launcher = draft->program ? keep_words(arena, draft->argv, 0, draft->program) : NULL,
        .library_path = run ? run->library_path : NULL,
        .shim = run && run->glibc ? run->shim : NULL,
        .glibc = run ? run->glibc : NULL,
        .container = exec_env->container,
        .host_env = exec_env->container ? exec_env->host_env : NULL,
        .unset = exec_env->unset};
}

static Step *add_step(const Recipe *recipe, StepKind kind, const char *folder, double timeout)
{
    StepTable *table = recipe->table;
    Step *step = ARENA_NEW(table->arena, Step);
    *step = (Step){.id = table->steps->len,
                   .kind = kind,
                   .folder =
                       folder ? folder : arena_printf(table->arena, "steps/%u", table->steps->len),
                   .timeout = timeout,
                   .needs = arena_list(table->arena)};
    Invocation command = finish(recipe, kind);
    step_set_command(table->arena, step, &command);
    g_ptr_array_extend(step->needs, recipe->draft.needs, NULL, NULL);
    list_add(table->steps, step);
    return step;
}

/* Inputs are paths into earlier steps' folders, so equal words and needs mean equal inputs. */
static const Step *add_shared_step(const Recipe *recipe, StepKind kind, const BuildTarget *part)
{
    double timeout = part->entry->timeout;
    bool makes_product = kind != STEP_COMPILE || (part->entry->kind == ENTRY_LIBRARY &&
                                                  part->library_kind == LIBRARY_OBJECT);
    bool is_private = recipe->keeps_products && makes_product;
    /* The same words mean another command in a container, or with variables removed. */
    const ExecEnv *exec_env = recipe->installation->exec_env;
    const char *where =
        exec_env->container || *exec_env->unset ? recipe->cell->toolchain->name : "";
    g_autofree char *argv = text_command(strings_view(recipe->draft.argv));
    g_autofree char *env = text_command(strings_view(recipe->draft.env));
    g_autoptr(GString) identity = g_string_new("");
    g_string_printf(identity, "%s\n%s\n%s\n%s\n%g", is_private ? recipe->needs->cell_folder : "",
                    where, argv, env, timeout);
    FOR_EACH (const Step, need, recipe->draft.needs)
        g_string_append_printf(identity, " %u", need->id);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity->str, -1);

    Step *step = g_hash_table_lookup(recipe->table->shared, digest);
    if (!step) {
        step = add_step(recipe, kind, NULL, timeout);
        g_hash_table_insert(recipe->table->shared, g_steal_pointer(&digest), step);
    }
    add_once(recipe->cell->builds, step);
    return step;
}

static const char *path_in(const Recipe *recipe, const Step *step, const char *name)
{
    return arena_printf(recipe->scratch, STEP_FOLDERS "%u/%s", step->id, name);
}

static bool is_shared(const BuildTarget *part)
{
    return part->library_kind == LIBRARY_SHARED || part->library_kind == LIBRARY_DLOPEN;
}

static bool begin_driver(Recipe *recipe, const BuildTarget *part, Language language,
                         Strings if_shared, GError **error)
{
    if (!begin(recipe, kept_ptx_build_env(recipe->scratch, recipe->installation), part->entry->env,
               error))
        return false;
    strings_add_all(recipe->draft.argv, recipe->installation->compilers[language]);
    strings_add_all(recipe->draft.argv, recipe->installation->model_flags[part->model]);
    strings_add_all(recipe->draft.argv, is_shared(part) ? if_shared : NULL);
    return add_words(recipe, part->entry->flags, error);
}

static bool compile(Recipe *recipe, const BuildTarget *part, const char *source, Artifact *objects,
                    GError **error)
{
    Language language = language_of_source(source);
    if (!begin_driver(recipe, part, language, recipe->installation->pic_flags, error) ||
        !add_words(recipe, part->entry->compile_flags, error))
        return false;
    add_word(recipe, "-I" SUPPORT_FOLDER);
    for (guint i = 0; language == LANGUAGE_FORTRAN && i < recipe->modules->len; i++) {
        const Step *earlier = recipe->modules->pdata[i];
        add_word(recipe, arena_printf(recipe->scratch, "-I" STEP_FOLDERS "%u", earlier->id));
        add_once(recipe->draft.needs, earlier);
    }
    g_autofree char *object = g_strdelimit(g_strconcat(source, ".o", NULL), "/-@", '_');
    const char *path =
        arena_printf(recipe->scratch, RUN_FOLDER "/cases/%s/%s", recipe->cell->case_name, source);
    strings_add_all(recipe->draft.argv, (const char *[]){"-c", path, "-o", object, NULL});

    const Step *step = add_shared_step(recipe, STEP_COMPILE, part);
    if (language == LANGUAGE_FORTRAN)
        add_once(recipe->modules, step);
    strings_add(objects->paths, path_in(recipe, step, object));
    add_once(objects->steps, step);
    objects->language = MAX(objects->language, language);
    return true;
}

static void become(const Recipe *recipe, Artifact *artifact, const Step *step, const char *name)
{
    artifact->paths = scratch_strings(recipe);
    strings_add(artifact->paths, path_in(recipe, step, name));
    add_once(artifact->steps, step);
}

static bool archive(Recipe *recipe, const BuildTarget *part, Artifact *artifact, GError **error)
{
    const char *name = arena_printf(recipe->scratch, "lib%s.a", part->entry->name->text);
    if (!begin(recipe, kept_ptx_build_env(recipe->scratch, recipe->installation), part->entry->env,
               error))
        return false;
    strings_add_all(recipe->draft.argv, recipe->installation->archiver);
    add_word(recipe, name);
    strings_add_all(recipe->draft.argv, strings_view(artifact->paths));
    add_each_once(recipe->draft.needs, artifact->steps);
    become(recipe, artifact, add_shared_step(recipe, STEP_ARCHIVE, part), name);
    return true;
}

static bool asks_for_debug_info(Strings words)
{
    FOR_STRINGS (word, words)
        if (g_str_has_prefix(word, "-g"))
            return true;
    return false;
}

/* The software device names source lines, so a cell that is built with -g keeps them. */
static bool may_strip(const Recipe *recipe, const BuildTarget *part)
{
    FOR_EACH (const Step, step, recipe->cell->builds)
        if (asks_for_debug_info(step->command.arguments))
            return false;
    return part->model != MODEL_NONE && !asks_for_debug_info(strings_view(recipe->draft.argv));
}

static bool link_objects(Recipe *recipe, const BuildTarget *part, const Artifact *used,
                         Artifact *artifact, GError **error)
{
    const char *name = part->entry->name->text;
    const char *file = is_shared(part) ? arena_printf(recipe->scratch, "lib%s.so", name) : name;
    if (!begin_driver(recipe, part, MAX(artifact->language, used->language),
                      recipe->installation->shared_flags, error))
        return false;
    strings_add_all(recipe->draft.argv, strings_view(artifact->paths));
    strings_add_all(recipe->draft.argv, strings_view(used->link_words));
    if (!add_words(recipe, part->entry->link_flags, error))
        return false;
    if (may_strip(recipe, part))
        strings_add_all(recipe->draft.argv, recipe->installation->strip_flags);
    strings_add_all(recipe->draft.argv, (const char *[]){"-o", file, NULL});
    add_each_once(recipe->draft.needs, artifact->steps);
    add_each_once(recipe->draft.needs, used->steps);

    const Step *step = add_shared_step(recipe, STEP_LINK, part);
    become(recipe, artifact, step, file);
    artifact->language = LANGUAGE_C;
    if (part->library_kind == LIBRARY_SHARED) {
        strings_add(artifact->link_words,
                    arena_printf(recipe->scratch, "-L" STEP_FOLDERS "%u", step->id));
        strings_add(artifact->link_words, arena_printf(recipe->scratch, "-l%s", name));
        strings_add(artifact->link_words,
                    arena_printf(recipe->scratch, "-Wl,-rpath,$ORIGIN/../%u", step->id));
    }
    return true;
}

static Artifact *new_artifact(const Recipe *recipe)
{
    Artifact *artifact = ARENA_NEW(recipe->scratch, Artifact);
    *artifact = (Artifact){scratch_strings(recipe), scratch_strings(recipe),
                           arena_list(recipe->scratch), LANGUAGE_C};
    return artifact;
}

static void bring_along(Artifact *artifact, const Artifact *library)
{
    strings_add_all(artifact->link_words, strings_view(library->link_words));
    add_each_once(artifact->steps, library->steps);
    artifact->language = MAX(artifact->language, library->language);
}

static bool build_artifact(Recipe *recipe, const BuildTarget *part, GError **error)
{
    Artifact *artifact = new_artifact(recipe);
    FOR_EACH (const char, source, part->sources)
        if (!compile(recipe, part, source, artifact, error))
            return false;
    Artifact *used = new_artifact(recipe);
    FOR_EACH (const BuildTarget, library, part->libraries)
        bring_along(used, g_hash_table_lookup(recipe->artifacts, library->entry->name->text));
    g_hash_table_insert(recipe->artifacts, (char *)part->entry->name->text, artifact);

    if (part->entry->kind == ENTRY_PROGRAM || is_shared(part))
        return link_objects(recipe, part, used, artifact, error);
    if (part->library_kind == LIBRARY_STATIC && !archive(recipe, part, artifact, error))
        return false;
    /* Objects and static libraries have no link step, so their users link their dependencies. */
    strings_add_all(artifact->link_words, strings_view(artifact->paths));
    bring_along(artifact, used);
    return true;
}

static bool add_command(Recipe *recipe, const BuildEntry *entry, GError **error)
{
    if (!begin(recipe, kept_ptx_build_env(recipe->scratch, recipe->installation), entry->env,
               error) ||
        !add_words(recipe, entry->command, error))
        return false;
    add_each_once(recipe->draft.needs, recipe->cell->builds);
    Step *step = add_step(recipe, entry->stage == STAGE_LINK ? STEP_LINK : STEP_COMPILE,
                          recipe->needs->cell_folder, entry->timeout);
    step->seed = recipe->command ? NULL : recipe->cell->case_name;
    recipe->command = step;
    list_add(recipe->cell->builds, step);
    return true;
}

/* Where the program under test stands: the first of the case's own from FIRST on, or FIRST. */
static guint find_program(const Recipe *recipe, guint first)
{
    for (guint i = first; i < recipe->draft.argv->len; i++) {
        FOR_EACH (const BuildTarget, part, recipe->needs->resolved->parts) {
            if (part->entry->kind != ENTRY_PROGRAM)
                continue;
            const Artifact *made = g_hash_table_lookup(recipe->artifacts, part->entry->name->text);
            if (strings_contain(made->paths, recipe->draft.argv->pdata[i]))
                return i;
        }
    }
    return first;
}

static guint count_ranks(const Recipe *recipe)
{
    const StepDraft *draft = &recipe->draft;
    if (recipe->needs->resolved->ranks)
        return recipe->needs->resolved->ranks;
    /* Where the program is a script, the launcher may be among its words. */
    const char *program = draft->argv->pdata[draft->program];
    bool is_built = invocation_path_is_built(program) && !launcher_is_known(program);
    return launcher_count_ranks(is_built
                                    ? keep_words(recipe->scratch, draft->argv, 0, draft->program)
                                    : strings_view(draft->argv));
}

static bool add_runs(Recipe *recipe, guint repeats, GError **error)
{
    const RunEntry *run = &recipe->needs->resolved->reproducer->run;
    Cell *cell = recipe->cell;
    StepDraft *draft = &recipe->draft;
    if (!begin(recipe, recipe->installation->run.env, run->env, error) ||
        !add_words(recipe, run->launcher, error))
        return false;
    guint after_launcher = draft->argv->len;
    if (!add_words(recipe, run->command, error))
        return false;
    draft->program = find_program(recipe, after_launcher);
    cell->ranks = count_ranks(recipe);
    add_each_once(draft->needs, cell->builds);

    /* Repeats share the cell's folder, so each waits for the one before. */
    for (const Step *previous = NULL; cell->runs->len < repeats;) {
        Step *step = add_step(recipe, STEP_RUN, recipe->needs->cell_folder, run->timeout);
        step->seed = previous || recipe->command || run->is_default ? NULL : cell->case_name;
        step->after = previous;
        step->cell = cell;
        step->offloads_with = cell->model == MODEL_NONE ? NULL : cell->toolchain;
        step->needs_device = run->needs_device;
        step->needs_several_devices = resolved_case_needs_several_devices(recipe->needs->resolved);
        step->ranks = cell->ranks;
        step->conventions = run->conventions;
        list_add(cell->runs, step);
        previous = step;
    }
    return true;
}

bool recipe_write(StepTable *table, CellNeeds *needs, guint repeats, Cell *cell, GError **error)
{
    g_autoptr(Arena) scratch = arena_new();
    const ResolvedCase *resolved = needs->resolved;
    Recipe recipe = {.table = table,
                     .scratch = scratch,
                     .needs = needs,
                     .installation = needs->installation,
                     .cell = cell,
                     .outer = needs_scope(needs),
                     .artifacts = arena_table(scratch),
                     .modules = arena_list(scratch)};
    Scope artifacts = {look_up, &recipe};
    AxisScope axes = {&resolved->reproducer->axes, resolved->combination, &artifacts, 0};
    recipe.scope = axes_scope(&axes);
    recipe.keeps_products = sharing_is_unsafe(resolved, &recipe.outer);

    FOR_EACH (const BuildTarget, part, resolved->parts)
        if (part->entry->kind == ENTRY_COMMAND ? !add_command(&recipe, part->entry, error)
                                               : !build_artifact(&recipe, part, error))
            return false;
    return resolved->reproducer->run.command->len == 0 || add_runs(&recipe, repeats, error);
}

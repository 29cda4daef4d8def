#include "catalog/case.h"

#include "base/list.h"
#include "base/secrets.h"

#define BUILD_FIELDS                                                                               \
    FIELD("env", FIELD_ENV, BuildEntry, env), FIELD("timeout", FIELD_SECONDS, BuildEntry, timeout)

#define ARTIFACT_FIELDS                                                                            \
    FIELD("sources", FIELD_WORDS, BuildEntry, sources, .required = true),                          \
        FIELD("libraries", FIELD_WORDS, BuildEntry, libraries),                                    \
        FIELD("model", FIELD_WORD, BuildEntry, model),                                             \
        FIELD("flags", FIELD_WORDS, BuildEntry, flags),                                            \
        FIELD("compile_flags", FIELD_WORDS, BuildEntry, compile_flags),                            \
        FIELD("link_flags", FIELD_WORDS, BuildEntry, link_flags), BUILD_FIELDS

static const Field library_fields[] = {
    FIELD("library", FIELD_WORD, BuildEntry, name),
    FIELD("kind", FIELD_WORD, BuildEntry, library_kind),
    ARTIFACT_FIELDS,
    {0},
};

static const Field program_fields[] = {
    FIELD("program", FIELD_WORD, BuildEntry, name),
    ARTIFACT_FIELDS,
    {0},
};

static const char *const command_stages[] = {"compile", "link", NULL};

static const Field command_fields[] = {
    FIELD("command", FIELD_WORDS, BuildEntry, command),
    FIELD("stage", FIELD_CHOICE, BuildEntry, stage, .choices = command_stages),
    BUILD_FIELDS,
    {0},
};

static const struct {
    const char *what;
    const Field *fields; /* the first is the key that tells the kind */
} entry_forms[] = {
    [ENTRY_LIBRARY] = {"a library", library_fields},
    [ENTRY_PROGRAM] = {"a program", program_fields},
    [ENTRY_COMMAND] = {"a command", command_fields},
};

static bool read_entry(Arena *arena, const YamlNode *node, Case *reproducer, GError **error)
{
    EntryKind kind = ENTRY_LIBRARY;
    while (kind <= ENTRY_COMMAND && !yaml_get(node, entry_forms[kind].fields->key))
        kind++;
    if (kind > ENTRY_COMMAND)
        return fail_at(error, node->at,
                       "a build entry needs one of the keys 'library', 'program' and 'command'");

    BuildEntry *entry = ARENA_NEW(arena, BuildEntry);
    *entry = (BuildEntry){.kind = kind, .at = node->at, .timeout = DEFAULT_BUILD_SECONDS};
    entry->sources = entry->libraries = entry->command = arena_list(arena);
    entry->flags = entry->compile_flags = entry->link_flags = entry->command;
    if (!fields_read(arena, node, entry_forms[kind].what, entry_forms[kind].fields, entry, error))
        return false;

    const Word *name = entry->name;
    if (name && !placeholder_check_name(name->text, name->at, entry_forms[kind].what, error))
        return false;
    if (name && (case_artifact(reproducer, name->text) || axes_find(&reproducer->axes, name->text)))
        return fail_at(error, name->at, "$%s is defined twice in this case", name->text);
    list_add(reproducer->build, entry);
    return true;
}

static const Word *placeholder_for(Arena *arena, const char *name, Location at)
{
    Word *word = ARENA_NEW(arena, Word);
    *word = (Word){arena_printf(arena, "${%s}", name), at};
    return word;
}

typedef struct {
    RunEntry read;
    const YamlNode *conventions;
} RunMap;

static bool read_run(Arena *arena, const YamlNode *node, Case *reproducer, GError **error)
{
    static const Field fields[] = {
        FIELD("launcher", FIELD_WORDS, RunMap, read.launcher),
        FIELD("command", FIELD_WORDS, RunMap, read.command),
        FIELD("env", FIELD_ENV, RunMap, read.env),
        FIELD("ranks", FIELD_WORD, RunMap, read.ranks),
        FIELD("kernels", FIELD_WORD, RunMap, read.kernels),
        FIELD("on_host", FIELD_WORD, RunMap, read.on_host),
        FIELD("trace", FIELD_FLAG, RunMap, read.trace),
        FIELD("needs_device", FIELD_FLAG, RunMap, read.needs_device),
        FIELD("timeout", FIELD_SECONDS, RunMap, read.timeout),
        FIELD("conventions", FIELD_NODE, RunMap, conventions),
        {0},
    };
    RunMap map = {.read.timeout = DEFAULT_RUN_SECONDS, .read.trace = true};
    if (!fields_read(arena, node, "'run'", fields, &map, error) ||
        (map.conventions &&
         !(map.read.conventions = conventions_read(arena, map.conventions, error))))
        return false;
    RunEntry *run = &reproducer->run;
    *run = map.read;

    run->is_default = run->command->len == 0 && run->launcher->len == 0;
    for (guint i = reproducer->build->len; i > 0 && run->command->len == 0; i--) {
        const BuildEntry *entry = reproducer->build->pdata[i - 1];
        if (entry->kind == ENTRY_PROGRAM)
            list_add(run->command, placeholder_for(arena, entry->name->text, entry->at));
    }
    return run->command->len > 0 || reproducer->build->len > 0 ||
           fail_at(error, reproducer->at, "the case builds nothing and runs nothing");
}

static bool settle_model(Arena *arena, Case *reproducer, GError **error)
{
    const Axis *axis = axes_find(&reproducer->axes, "model");
    if (!reproducer->model && axis)
        reproducer->model = placeholder_for(arena, "model", axis->at);
    return reproducer->model ||
           fail_at(error, reproducer->at, "a case needs the key 'model', or an axis of that name");
}

typedef struct {
    Case read;
    GPtrArray *build;
    const YamlNode *requirements, *run, *for_axes;
} CaseFile;

Case *case_load(Arena *arena, const char *name, const char *folder, GError **error)
{
    static const Field fields[] = {
        FIELD("title", FIELD_PROSE, CaseFile, read.title, .required = true),
        FIELD("model", FIELD_WORD, CaseFile, read.model),
        FIELD("tags", FIELD_NAMES, CaseFile, read.tags),
        FIELD("references", FIELD_NAMES, CaseFile, read.references),
        FIELD("reduced_from", FIELD_TEXT, CaseFile, read.reduced_from),
        FIELD("requires", FIELD_NODE, CaseFile, requirements),
        FIELD("axes", FIELD_NODE, CaseFile, for_axes),
        FIELD("exclude", FIELD_NODE, CaseFile, for_axes),
        FIELD("control", FIELD_NODE, CaseFile, for_axes),
        FIELD("build", FIELD_LIST, CaseFile, build),
        FIELD("run", FIELD_NODE, CaseFile, run),
        {0},
    };
    g_autofree char *path = g_build_filename(folder, "case.yaml", NULL);
    const YamlNode *root = yaml_load(arena, path, error);
    CaseFile *file = ARENA_NEW(arena, CaseFile);
    if (!root || !fields_read(arena, root, "a case", fields, file, error))
        return NULL;

    Case *reproducer = &file->read;
    reproducer->name = arena_text(arena, name);
    reproducer->folder = arena_text(arena, folder);
    reproducer->at = root->at;
    /* A title may quote a command, and stands in every page. */
    reproducer->title = arena_own(arena, secrets_mask_likely(NULL, reproducer->title), g_free);
    reproducer->build = arena_list(arena);
    if (!requirements_read(arena, file->requirements, &reproducer->requirements, error) ||
        !axes_read(arena, root, &reproducer->axes, error) ||
        !settle_model(arena, reproducer, error))
        return NULL;
    FOR_EACH (const YamlNode, node, file->build)
        if (!read_entry(arena, node, reproducer, error))
            return NULL;
    return read_run(arena, file->run, reproducer, error) ? reproducer : NULL;
}

const BuildEntry *case_artifact(const Case *reproducer, const char *name)
{
    FOR_EACH (const BuildEntry, entry, reproducer->build)
        if (entry->name && g_str_equal(entry->name->text, name))
            return entry;
    return NULL;
}

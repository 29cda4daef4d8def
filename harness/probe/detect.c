#include "probe/detect.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "catalog/detection.h"
#include "probe/resolve.h"

typedef struct {
    Arena *arena;
    const Catalog *catalog;
    Strings archs;
    GHashTable *compilers; /* each rule's real files and versions so far, to the path */
    GPtrArray *detections;
} Detector;

/* A compiler on PATH. */
typedef struct {
    const DetectionRule *rule;
    const char *folder, *suffix; /* as in FOLDER/gcc-14 */
    const char *path;
} CompilerOnPath;

/* COMPILER with PATH for its first word. */
static Binding *with_path(Arena *arena, const Binding *compiler, const char *path)
{
    Word *word = ARENA_NEW(arena, Word);
    word->text = path;
    Binding *binding = ARENA_NEW(arena, Binding);
    *binding = (Binding){compiler->name, compiler->at, arena_list(arena)};
    g_ptr_array_extend(binding->words, compiler->words, NULL, NULL);
    binding->words->pdata[0] = word;
    return binding;
}

/* What a file that extends the model and names these compilers would load as. */
static const Toolchain *toolchain_for(Arena *arena, const CompilerOnPath *on_path,
                                      const DetectionModel *model)
{
    Toolchain *toolchain = ARENA_NEW(arena, Toolchain);
    *toolchain = *model->toolchain;
    toolchain->compilers = arena_list(arena);
    toolchain->other_names = arena_list(arena);
    toolchain->packages = NULL;
    toolchain->accepts = model->versions;
    FOR_EACH (const Binding, usual, on_path->rule->compilers) {
        const char *name = ((const Word *)usual->words->pdata[0])->text;
        const char *path = arena_own(
            arena,
            files_find_program(arena_printf(arena, "%s%s", name, on_path->suffix), on_path->folder),
            g_free);
        const Binding *own = bindings_find(model->toolchain->compilers, usual->name);
        if (path && own)
            list_add(toolchain->compilers, with_path(arena, own, path));
    }
    return toolchain;
}

static Detection *add_detection(const Detector *detector, const CompilerOnPath *on_path,
                                const Toolchain *like, const char *reason)
{
    Detection *detection = ARENA_NEW(detector->arena, Detection);
    *detection = (Detection){.compiler = on_path->path,
                             .kind = on_path->rule->name,
                             .like = like,
                             .reason = arena_text(detector->arena, reason)};
    list_add(detector->detections, detection);
    return detection;
}

static void try_model(const Detector *detector, const CompilerOnPath *on_path,
                      const DetectionModel *model)
{
    g_autoptr(GError) cause = NULL;
    const Installation *found =
        installation_find(detector->arena, detector->catalog,
                          toolchain_for(detector->arena, on_path, model), detector->archs, &cause);
    if (!found) {
        add_detection(detector, on_path, model->toolchain, cause->message);
        return;
    }
    const char *reason = found->refusal ? found->refusal : found->trial_failure;
    Detection *detection = add_detection(detector, on_path, model->toolchain, reason);
    detection->found = reason ? NULL : found;
}

/* NULL if it does not answer as that rule's compilers do. */
static const char *version_of(const Detector *detector, const CompilerOnPath *on_path,
                              GError **error)
{
    DetectionModel any = *(const DetectionModel *)on_path->rule->models->pdata[0];
    version_range_parse(">=0", &any.versions);
    const Toolchain *toolchain = toolchain_for(detector->arena, on_path, &any);
    Candidate candidate = {.compilers = toolchain->compilers,
                           .exec_env = exec_env_enter(detector->arena, toolchain, error)};
    return candidate.exec_env
               ? resolve_version(detector->arena, detector->catalog, toolchain, &candidate, error)
               : NULL;
}

/* The path of an earlier one that is the same compiler, or NULL. The file alone does not tell, as
 * every name may be a link to one wrapper. */
static const char *duplicate_of(const Detector *detector, const CompilerOnPath *on_path,
                                const char *version)
{
    g_autofree char *real = files_resolve(on_path->path);
    const char *key = arena_printf(detector->arena, "%s %s %s", on_path->rule->name, version,
                                   real ? real : on_path->path);
    const char *original = g_hash_table_lookup(detector->compilers, key);
    if (!original)
        g_hash_table_insert(detector->compilers, (char *)key, (char *)on_path->path);
    return original;
}

static void try_compiler(const Detector *detector, const CompilerOnPath *on_path)
{
    Arena *arena = detector->arena;
    g_autoptr(GError) cause = NULL;
    const char *version = version_of(detector, on_path, &cause);
    const char *original = version ? duplicate_of(detector, on_path, version) : NULL;
    if (!version || original) {
        add_detection(detector, on_path, NULL,
                      original ? arena_printf(arena, "it is the same as %s", original)
                               : cause->message);
        return;
    }
    guint devices_tried = 0;
    FOR_EACH (const DetectionModel, model, on_path->rule->models) {
        guint device = 1U << model->toolchain->device;
        if ((devices_tried & device) || !version_in_range(version, &model->versions))
            continue;
        devices_tried |= device;
        try_model(detector, on_path, model);
    }
    if (!devices_tried)
        add_detection(
            detector, on_path, NULL,
            arena_printf(arena, "offcheck has no toolchain file for its version, %s", version));
}

/* From the last name to the first, so that gcc-14 comes before gcc, which an upgrade may repoint.
 */
static void search_folder(const Detector *detector, const char *folder, const GPtrArray *names,
                          const DetectionRule *rule)
{
    const Binding *for_c = bindings_find(rule->compilers, language_names[LANGUAGE_C]);
    const char *stem = ((const Word *)for_c->words->pdata[0])->text;
    for (guint i = names->len; i > 0 && !signals_interruption(); i--) {
        const char *name = names->pdata[i - 1];
        if (!g_str_has_prefix(name, stem) ||
            !text_matches("^(-\\d+(\\.\\d+)*)?\\z", name + strlen(stem)))
            continue;
        CompilerOnPath on_path = {
            rule, folder, name + strlen(stem),
            arena_own(detector->arena, files_find_program(name, folder), g_free)};
        if (on_path.path && !g_utf8_validate(on_path.path, -1, NULL))
            add_detection(detector, &on_path, NULL,
                          "its path is not UTF-8, so a toolchain file cannot name it");
        else if (on_path.path)
            try_compiler(detector, &on_path);
    }
}

GPtrArray *detect_compilers(Arena *arena, const Catalog *catalog, Strings archs, GError **error)
{
    const GPtrArray *rules = detection_rules_load(arena, catalog, error);
    if (!rules)
        return NULL;
    Detector detector = {arena, catalog, archs, arena_table(arena), arena_list(arena)};
    GHashTable *searched = arena_table(arena);
    g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);
    FOR_STRINGS (folder, folders) {
        char *real = arena_own(arena, files_resolve(folder), g_free);
        g_autoptr(GPtrArray) names =
            real && g_hash_table_add(searched, real) ? files_list(folder, NULL) : NULL;
        for (guint i = 0; names && i < rules->len; i++)
            search_folder(&detector, folder, names, rules->pdata[i]);
    }
    return signals_check(error) ? detector.detections : NULL;
}

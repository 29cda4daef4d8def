#include "base/list.h"
#include "cli/command.h"
#include "inspect/inspection.h"
#include "report/diagnosis.h"

/* Programs from an unpacked compiler have no RPATH, so this takes a run's library path. */
static bool add_runtimes(Arena *arena, const Options *options, InspectSetting *setting,
                         GError **error)
{
    if (options->toolchains[1])
        return fail(error, "inspect takes only one --toolchain");
    ToolchainRequest request = command_toolchain_request(options);
    const Catalog *catalog = catalog_load(arena, (Strings)options->roots, error);
    const GPtrArray *found =
        catalog ? provision_toolchains(arena, catalog, &request, NULL, error) : NULL;
    if (!found)
        return false;
    const RunSetting *run = &((const Installation *)found->pdata[0])->run;
    Invocation program = {.env = run->env, .library_path = run->library_path, .glibc = run->glibc};
    setting->loader.library_path = invocation_search_path(arena, &program);
    return true;
}

static const char *say_no_finding(Arena *arena, const InspectSetting *setting, const json_t *files)
{
    size_t unseen = 0;
    for (size_t i = 0; i < json_array_size(files); i++)
        unseen += json_array_size(json_object_get(json_array_get(files, i), "unseen"));
    bool lacks_gpu = setting->archs && !*setting->archs;
    return arena_printf(arena, "No finding%s.%s", unseen ? " in what could be read" : "",
                        lacks_gpu ? " This machine has no GPU; use --arch to check that the device "
                                    "images can run on yours."
                                  : "");
}

static bool inspect(Arena *arena, const Options *options, int *status, GError **error)
{
    g_auto(GStrv) environment = g_get_environ();
    InspectSetting setting = inspect_setting_from(environment);
    setting.archs = (Strings)options->archs;
    setting.asks_ptxas = true;
    if (options->toolchains && !add_runtimes(arena, options, &setting, error))
        return false;

    /* One bad file must not hide what the others show. */
    GPtrArray *inputs = arena_list(arena);
    json_t *files = json_array();
    json_t *errors = json_array();
    g_autoptr(json_t) document = json_pack("{so so}", "files", files, "errors", errors);
    FOR_STRINGS (path, options->operands) {
        g_autoptr(GError) cause = NULL;
        const InspectedFile *inspected = inspected_file_read(arena, &setting, path, &cause);
        if (inspected) {
            list_add(inputs, inspected);
            json_array_append_new(files, inspected_file_to_json(inspected));
        } else {
            notice("%s", cause->message);
            json_array_append_new(errors, json_text(cause->message));
        }
    }
    for (size_t i = 0; !options->json && i < json_array_size(files); i++)
        diagnosis_print_file(json_array_get(files, i));
    if (!setting.archs)
        inspect_probe_archs(arena, inputs, NULL, &setting);

    bool is_whole = json_array_size(errors) == 0;
    diagnosis_add_notes(inspect_notes(arena, &setting, inputs), document, options->json);
    *status =
        (int)diagnosis_deliver(inspect_findings(arena, &setting, inputs), document, options->json,
                               is_whole ? say_no_finding(arena, &setting, files) : NULL);
    if (!is_whole)
        *status = EXIT_USAGE;
    return true;
}

const Command command_inspect = {
    .name = "inspect",
    .operands = "FILE...",
    .least = 1,
    .most = G_MAXUINT,
    .summary = "Say what is wrong with a program, library or object, without running it",
    .options = "json arch toolchain root",
    .run = inspect,
};

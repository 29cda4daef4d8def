#include <stdio.h>

#include "base/list.h"
#include "base/signals.h"
#include "cli/detect.h"
#include "cli/provision.h"
#include "report/console.h"

static gboolean detect;

static void print_text(Arena *arena, const Toolchain *toolchain, const Installation *found,
                       const GError *absence)
{
    const char *mark = toolchain->untried ? "(untried) " : "";
    if (!found) {
        console_print("%-16s absent  %s%s\n", toolchain->name, mark, absence->message);
        return;
    }
    console_print("%-16s here    %s%s\n%25s%s\n", toolchain->name, mark,
                  digest_versions(arena, &found->facts), "", found->facts.compiler);
    if (found->facts.modules)
        console_print("%25swith the modules %s\n", "", found->facts.modules);
    if (found->facts.container)
        console_print("%25sin %s\n", "", found->facts.container);
    if (found->trial_failure && !found->refusal)
        console_print("%25sa trivial program does not build: %s\n", "", found->trial_failure);
    if (found->refusal)
        console_print("%25s%s\n", "", found->refusal);
}

static json_t *describe(const Toolchain *toolchain, const Installation *found,
                        const GError *absence)
{
    json_t *object = found ? facts_to_json(&found->facts) : json_object();
    json_set_text(object, "name", toolchain->name);
    json_object_set_new(object, "present", json_boolean(found));
    json_object_set_new(object, "untried", json_boolean(toolchain->untried));
    json_set_text(object, "reason", found ? found->refusal : absence->message);
    return object;
}

static int toolchains(Arena *arena, const Options *options, GError **error)
{
    if (options->out && !detect)
        return fail(error, "--out goes with --detect");
    const Catalog *catalog = catalog_load(arena, (Strings)options->roots, error);
    if (catalog && detect)
        return detect_run(arena, catalog, options, error);
    const GPtrArray *selected =
        catalog ? catalog_select_toolchains(arena, catalog, (Strings)options->toolchains, error)
                : NULL;
    if (!selected)
        return EXIT_USAGE;

    g_autoptr(json_t) all = json_array();
    FOR_EACH (const Toolchain, toolchain, selected) {
        g_autoptr(GError) absence = NULL;
        const Installation *seen = NULL;
        const Installation *found =
            provision_find(arena, catalog, toolchain, options, &seen, &absence);
        if (signals_interruption())
            return EXIT_MACHINE;
        json_array_append_new(all, describe(toolchain, found, absence));
        if (!options->json)
            print_text(arena, toolchain, found, absence);
    }
    g_autoptr(json_t) document = json_pack("{sO}", "toolchains", all);
    g_autofree char *text = json_pretty(document);
    fputs(options->json ? text : "", stdout);
    return EXIT_FINE;
}

const Command command_toolchains = {
    .name = "toolchains",
    .summary = "Say which toolchains are here, with their versions",
    .options = "toolchain root arch json out",
    .own_options =
        (const GOptionEntry[]){
            {"detect", 0, 0, G_OPTION_ARG_NONE, &detect,
             "Try the compilers on PATH; with --out ROOT, write a file for each that offloads",
             NULL},
            {0}},
    .run = toolchains,
};

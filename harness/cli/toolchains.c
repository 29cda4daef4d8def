#include <stdio.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/command.h"
#include "probe/detect.h"
#include "probe/probe_cache.h"
#include "report/console.h"

static gboolean detect, list_all;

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

static void print_detection(const Detection *detection)
{
    const char *like =
        detection->like ? device_kind_names[detection->like->device] : detection->kind;
    console_print("%s %s %s: ", detection->compiler, detection->like ? "for" : "as", like);
    if (!detection->found)
        console_print("skipped\n    %s\n", detection->reason);
    else if (!detection->path)
        console_print("would be %s\n", detection->name);
    else
        console_print(detection->was_there ? "kept %s\n" : "wrote %s\n", detection->path);
    g_auto(GStrv) lines =
        g_strsplit(detection->found && !detection->path ? detection->text : "", "\n", -1);
    FOR_STRINGS (line, lines)
        if (*line && *line != '#')
            console_print("    %s\n", line);
}

static json_t *describe_detection(const Detection *detection)
{
    json_t *object = json_object();
    json_set_text(object, "compiler", detection->compiler);
    json_set_text(object, "kind", detection->kind);
    json_set_text(object, "device",
                  detection->like ? device_kind_names[detection->like->device] : NULL);
    json_set_text(object, "reason", detection->reason);
    json_set_text(object, "name", detection->name);
    json_set_text(object, "text", detection->text);
    json_set_text(object, "file", detection->path);
    json_object_set_new(object, "written", json_boolean(detection->path && !detection->was_there));
    return object;
}

static void print_summary(guint working, const char *out)
{
    g_autofree char *root = text_quote(out ? out : "");
    if (working == 0)
        console_print("No compiler on PATH builds an offload program.\n");
    else if (out)
        console_print("To use %s: offcheck run --root %s --toolchain NAME\n",
                      working == 1 ? "it" : "one", root);
    else
        console_print(
            "Nothing was written. Add --out ROOT to write these files to ROOT/toolchains.\n");
}

static bool detect_toolchains(Arena *arena, const Catalog *catalog, const Options *options,
                              GError **error)
{
    if (options->toolchains)
        return fail(error,
                    "--detect tries every compiler on PATH, so it cannot be used with --toolchain");
    if (options->out &&
        (!*options->out || (files_exist(options->out) && !files_is_folder(options->out))))
        return fail(error, "--out '%s' is not a folder", options->out);
    const GPtrArray *detections = detect_compilers(arena, catalog, (Strings)options->archs, error);
    if (!detections || !detections_save(arena, catalog, detections, options->out, error))
        return false;

    json_t *all = json_array();
    g_autoptr(json_t) document = json_pack("{so}", "detected", all);
    guint working = 0;
    FOR_EACH (const Detection, detection, detections) {
        working += detection->found != NULL;
        json_array_append_new(all, describe_detection(detection));
        if (!options->json)
            print_detection(detection);
    }
    if (options->json)
        console_json(document);
    else
        print_summary(working, options->out);
    return true;
}

static bool toolchains(Arena *arena, const Options *options, int *status G_GNUC_UNUSED,
                       GError **error)
{
    if (options->out && !detect)
        return fail(error, "--out can be used only with --detect");
    const Catalog *catalog = catalog_load(arena, (Strings)options->roots, error);
    if (catalog && detect)
        return detect_toolchains(arena, catalog, options, error);
    const GPtrArray *selected =
        catalog ? catalog_select_toolchains(arena, catalog, (Strings)options->toolchains, error)
                : NULL;
    if (!selected)
        return false;

    probe_cache_enable();
    ToolchainRequest request = command_toolchain_request(options);
    g_autoptr(json_t) all = json_array();
    guint hidden = 0;
    FOR_EACH (const Toolchain, toolchain, selected) {
        g_autoptr(GError) absence = NULL;
        const Installation *seen = NULL;
        const Installation *found =
            provision_find(arena, catalog, toolchain, &request, &seen, &absence);
        if (!signals_check(error))
            return false;
        json_array_append_new(all, describe(toolchain, found, absence));
        /* SEEN is a compiler that is installed but does not work, which is worth knowing. */
        if (!found && !seen && toolchain->untried && !list_all && !options->toolchains)
            hidden++;
        else if (!options->json)
            print_text(arena, toolchain, found, absence);
    }
    g_autoptr(json_t) document = json_pack("{sO}", "toolchains", all);
    if (options->json)
        console_json(document);
    else if (hidden > 0)
        console_print("\nAdd --all to list %u more, whose compilers were not found and have never "
                      "been tried with offcheck.\n",
                      hidden);
    return true;
}

const Command command_toolchains = {
    .name = "toolchains",
    .summary = "List the toolchains, with the versions of those that are installed",
    .options = "toolchain root arch json out",
    .own_options =
        (const GOptionEntry[]){
            {"all", 0, 0, G_OPTION_ARG_NONE, &list_all,
             "Also list the untried toolchains that are not installed", NULL},
            {"detect", 0, 0, G_OPTION_ARG_NONE, &detect,
             "Try each compiler on PATH, and draft a toolchain file for those that offload", NULL},
            {0}},
    .run = toolchains,
};

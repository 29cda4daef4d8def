#include "triage/export/bugpage.h"

#include "base/list.h"
#include "base/text.h"

const char *bugpage_public(const BugPage *page, const char *text)
{
    return arena_own(page->arena, text_one_line(path_map_output(page->export->path_map, text)),
                     g_free);
}

static void add_pairs(const BugPage *page, const char *label, const json_t *object,
                      const char *between)
{
    g_autoptr(GString) lines = g_string_new("");
    FOR_JSON_TEXTS (name, value, (json_t *)object)
        g_string_append_printf(lines, "%s%s%s\n", name, between, value ? value : "");
    if (lines->len == 0)
        return;
    document_block(page->document, BLOCK_PARAGRAPH, label);
    document_code(page->document, path_map_output(page->export->path_map, lines->str));
}

/* Of a hundred packages, those that the toolchain asked for by name. */
static json_t *own_packages(const BugPage *page, const ToolchainFacts *facts)
{
    const Packages *packages = page->subject->toolchain->packages;
    json_t *own = json_own(page->arena, json_object());
    FOR_JSON_TEXTS (name, version, facts->packages)
        if (packages && words_contain(packages->names, name))
            json_set_text(own, name, version);
    return own;
}

void bugpage_add_environment(const BugPage *page)
{
    const ToolchainFacts *facts = page->subject->judgement->cell->toolchain;
    const DeviceReport *device = facts->device;
    g_autofree char *state = device_report_describe(device);
    const char *gpu = facts->emulates ? arena_printf(page->arena, "none; %s", state) : state;
    Document *document = page->document;
    document_block(document, BLOCK_SECTION, "Environment");
    document_item(document, "Observed: %s",
                  bugpage_public(page, page->subject->report->run->started));
    document_item(document, "GPU: %s",
                  page->subject->judgement->cell->model == MODEL_NONE ? "none is used"
                                                                      : bugpage_public(page, gpu));
    document_item(document, "Driver: %s",
                  device->driver && !facts->emulates ? bugpage_public(page, device->driver)
                                                     : "none");
    const char *says = page->export->compilers_say;
    if (!says)
        document_paragraph(document,
                           "There is no `-v` output, because this report was made on a machine "
                           "where the compiler was absent, or of another version.");
    else if (*says)
        document_code(document, says);
    add_pairs(page, "Compiler, linkers and other tools:", facts->tools, " ");
    add_pairs(page, "Packages that were unpacked into the sysroot:", own_packages(page, facts),
              " ");
    add_pairs(page, "Runtime libraries, as a trivial offload program loads them:", facts->libraries,
              " => ");
    g_autoptr(json_t) environment = json_copy(facts->environment);
    json_object_del(environment, "PATH");
    add_pairs(page, "Inherited variables:", environment, "=");
}

/* Symbols that device code uses and does not have. Linkers and runtimes name one at a time. */
#include "base/list.h"
#include "inspect/checks.h"

static const FindingKind lacking = {
    "device-symbol-missing",
    "Device code uses these symbols, and none of them has a device version. A definition that was "
    "compiled without the offload flags, or without 'declare target' or 'acc routine', exists only "
    "for the host.",
    "Compile each definition with the offload flags and 'declare target' or 'acc routine', and "
    "link "
    "it as an object or from a static library. With clang, -Wl,-z,defs makes this a link error."};

/* Adds each of BINARY's global definitions to DEFINERS, unless an earlier file has it. */
static void learn_host_symbols(GHashTable *definers, Binary *binary)
{
    FOR_EACH (const Symbol, symbol, binary_symbols(binary, SYMBOLS_STATIC))
        if (symbol->defined && (!symbol->local || binary_is_linked(binary)) &&
            !g_hash_table_contains(definers, symbol->name))
            g_hash_table_insert(definers, (char *)symbol->name, (char *)binary->name);
}

static GHashTable *host_definers(Arena *arena, const GPtrArray *objects)
{
    GHashTable *definers = arena_table(arena);
    FOR_EACH (const Unit, object, objects)
        learn_host_symbols(definers, object->binary);
    return definers;
}

static void report(Findings *findings, const char *subject, bool certain, GPtrArray *names,
                   GHashTable *definers)
{
    g_autoptr(GPtrArray) items = strings_new();
    json_t *symbols = json_object();
    strings_sort(names);
    FOR_EACH (const char, name, names) {
        const char *definer = g_hash_table_lookup(definers, name);
        strings_add(items, definer ? arena_printf(findings->arena, "%s (for the host only, in %s)",
                                                  name, definer)
                                   : name);
        json_set_text(symbols, name, definer);
    }
    Finding *finding = findings_add(findings, &lacking, certain, "%s lacks %s", subject,
                                    findings_name_some(findings->arena, items, G_MAXUINT));
    finding->more = json_own(findings->arena, json_pack("{so}", "symbols", symbols));
}

static void check_image(const Program *program, const Unit *unit, const Image *image,
                        const GPtrArray *objects, Findings *findings)
{
    /* The host plugin opens its image as a library, which may bind to all that is loaded. */
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const char, name, image->undefined)
        if (image->device != DEVICE_KIND_HOST || !loader_provider(program->loader, name))
            list_add(names, name);
    if (names->len == 0)
        return;
    GHashTable *definers = host_definers(findings->arena, objects);
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        learn_host_symbols(definers, loaded->binary);
    g_autofree char *which = image_describe(image);
    report(findings, arena_printf(findings->arena, "the %s image in %s", which, unit->binary->name),
           true, names, definers);
}

void check_image_symbols(const Program *program, const GPtrArray *objects, Findings *findings)
{
    /* What is missing may be in a library that was not found, or in the program that loads this
     * one. */
    const LoadedObject *first = program->loader->scope->pdata[0];
    bool scope_is_whole = program->loader->failures->len == 0 && first->dynamic->interpreter;
    FOR_EACH (const Unit, unit, program->units)
        FOR_EACH (const Image, image, unit->images)
            if (image->device == DEVICE_KIND_HOST ? scope_is_whole
                                                  : image->device != DEVICE_KIND_NONE)
                check_image(program, unit, image, objects, findings);
}

void check_object_symbols(const GPtrArray *objects, Findings *findings)
{
    g_autoptr(GHashTable) on_device = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Unit, object, objects) {
        FOR_EACH (const Image, image, object->images) {
            if (!image->defined && image->format != FORMAT_LTO)
                return;
            g_autofree Strings names =
                image->defined ? (Strings)g_hash_table_get_keys_as_array(image->defined, NULL)
                               : NULL;
            FOR_STRINGS (name, names)
                g_hash_table_add(on_device, (char *)name);
        }
    }
    GHashTable *definers = host_definers(findings->arena, objects);
    FOR_EACH (const Unit, object, objects) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        FOR_EACH (const Image, image, object->images)
            FOR_EACH (const char, name, image->undefined)
                if (!g_hash_table_contains(on_device, name) &&
                    g_hash_table_contains(definers, name))
                    list_add(names, name);
        if (names->len > 0)
            report(findings,
                   arena_printf(findings->arena, "the device code in %s", object->binary->name),
                   false, names, definers);
    }
}

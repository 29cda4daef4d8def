/* What a file holds and would load, whether or not anything is wrong with it. */
#include "base/list.h"
#include "inspect/checks.h"
#include "inspect/inspection.h"
#include "inspect/linker.h"

static json_t *image_to_json(const Unit *unit, const Image *image)
{
    Arena *arena = unit->binary->arena;
    const char *device =
        image->device == DEVICE_KIND_NONE ? NULL : device_kind_names[image->device];
    return json_pack("{so ss so so ss sb so so}", "file", json_text(unit->binary->name), "compiler",
                     producer_names[image->producer], "device", json_text(device), "arch",
                     json_text(image->arch), "format", image_format_names[image->format],
                     "compressed", image->is_compressed, "kernels",
                     json_texts(arena_strings(arena, image->kernels)), "imports",
                     json_texts(arena_strings(arena, image->undefined)));
}

/* A library may have thousands of fat binaries, so their images of one kind are listed as one. */
static void add_images(json_t *images, const Unit *unit)
{
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Image, image, unit_all_images(unit)) {
        g_autofree char *which = image_describe(image);
        char *kind = g_strdup_printf("%s %d %d", which, image->format, image->is_compressed);
        json_t *entry = image->producer > PRODUCER_LLVM ? g_hash_table_lookup(listed, kind) : NULL;
        if (entry) {
            g_autoptr(json_t) more = json_texts(arena_strings(unit->binary->arena, image->kernels));
            json_array_extend(json_object_get(entry, "kernels"), more);
        } else {
            entry = image_to_json(unit, image);
            json_array_append_new(images, entry);
        }
        g_hash_table_insert(listed, kind, entry);
    }
}

static json_t *images_of(const GPtrArray *units)
{
    json_t *images = json_array();
    FOR_EACH (const Unit, unit, units)
        add_images(images, unit);
    return images;
}

static json_t *library_to_json(const LoadedObject *loaded)
{
    RuntimeKind kind =
        loaded->binary ? runtime_kind_of(loaded) : runtime_kind_by_name(loaded->name);
    return json_pack("{so so so sb so}", "name", json_text(loaded->name), "path",
                     json_text(loaded->real_path), "found_by", json_text(loaded->found_by),
                     "preloaded", loaded->is_preloaded, "runtime",
                     json_text(kind == RUNTIME_NONE ? NULL : runtime_kind_names[kind]));
}

static json_t *libraries_of(const Program *program)
{
    json_t *libraries = json_array();
    if (!program)
        return libraries;
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        if (loaded->parent)
            json_array_append_new(libraries, library_to_json(loaded));
    FOR_EACH (const LoadedObject, failure, program->loader->failures)
        json_array_append_new(libraries, library_to_json(failure));
    FOR_EACH (const Plugin, plugin, program->plugins)
        if (plugin->file && !plugin->file->binary)
            json_array_append_new(libraries, library_to_json(plugin->file));
    return libraries;
}

static const char *kind_of(const InspectedFile *inspected)
{
    const Unit *own = inspected->units->len > 0 ? inspected->units->pdata[0] : NULL;
    if (!own || own->is_member)
        return "archive";
    if (!inspected->program)
        return own->is_device_code ? "device code" : "object";
    const LoadedObject *first = inspected->program->loader->scope->pdata[0];
    bool is_program = first->dynamic->interpreter || first->binary->header.e_type == ET_EXEC ||
                      (first->binary->header.e_entry && first->dynamic->needed->len == 0);
    return is_program ? "program" : "shared library";
}

static const char *unseen_in_image(const Image *image)
{
    if (image->is_compressed)
        return image->arch ? "compressed images were checked by their headers only, so their "
                             "kernels are not listed"
                           : "a compressed offload bundle cannot be read, so its architectures "
                             "were not checked; build without --offload-compress to see them";
    if (image->format == FORMAT_UNKNOWN)
        return "an image is of a format that offcheck cannot read, and was not checked";
    if (device_kind_is_gpu(image->device) && !image->arch)
        return "an image is for an architecture that offcheck does not know, and was not checked "
               "against a GPU";
    return NULL;
}

static const char *unseen_in_program(const Program *program)
{
    const LoadedObject *first = program->loader->scope->pdata[0];
    bool holds_libgomp =
        runtime_kind_of(first) == RUNTIME_NONE && checks_holds_libgomp(first->binary);
    if (!program_is_native(program) && program->loader->failures->len > 0)
        return "it is built for a different processor than this machine's, so its libraries were "
               "not checked";
    if (holds_libgomp && program->units->len > 0)
        return "libgomp is linked into it, so its runtime and plugin were not checked; a static "
               "libgomp often fails to load its plugin";
    if (holds_libgomp)
        return "libgomp is linked into it, so offcheck would not see its kernels if --gc-sections "
               "had dropped their table";
    if (program->units->len > 0 && program->plugins->len == 0 && !first->dynamic->interpreter &&
        ((const Unit *)program->units->pdata[0])->images->len > 0)
        return "it does not load an offload runtime itself, and offcheck has not checked that the "
               "program which uses it does";
    return NULL;
}

static void add_unseen(json_t *unseen, const InspectedFile *inspected, const Unit *unit,
                       const char *text)
{
    const char *name = unit->binary->name;
    if (text && !g_str_equal(name, inspected->path))
        text = arena_printf(unit->binary->arena, "%s: %s", name, text);
    if (text)
        json_object_set_new_nocheck(unseen, text, json_null());
}

/* Libraries that may hold kernels, and were not opened. */
static void add_unread(json_t *unseen, const InspectedFile *inspected)
{
    const Program *program = inspected->program;
    const Unit *own = inspected->units->pdata[0];
    FOR_EACH (const LoadedObject, failure, program->loader->failures)
        if (program_is_native(program))
            add_unseen(unseen, inspected, own,
                       arena_printf(program->arena,
                                    "%s could not be read, so its device code and the libraries "
                                    "that it needs were not checked",
                                    failure->name));
    if (binary_imports(own->binary, "dlopen") && own->fatbins->len == 0 &&
        runtime_kind_of(program->loader->scope->pdata[0]) == RUNTIME_NONE)
        add_unseen(unseen, inspected, own,
                   "it calls dlopen, and what it opens was not checked; name those libraries too");
}

static json_t *unseen_in(const InspectedFile *inspected)
{
    g_autoptr(json_t) set = json_object();
    FOR_EACH (const Unit, unit, inspected_file_units(inspected)) {
        FOR_EACH (const char, text, unit->unseen)
            add_unseen(set, inspected, unit, text);
        FOR_EACH (const Image, image, unit_all_images(unit))
            add_unseen(set, inspected, unit, unseen_in_image(image));
    }
    if (inspected->program) {
        add_unseen(set, inspected, inspected->units->pdata[0],
                   unseen_in_program(inspected->program));
        add_unread(set, inspected);
    }
    json_t *unseen = json_array();
    for (void *at = json_object_iter(set); at; at = json_object_iter_next(set, at))
        json_array_append_new(unseen, json_text(json_object_iter_key(at)));
    return unseen;
}

json_t *inspected_file_to_json(const InspectedFile *inspected)
{
    const Unit *own = inspected->program ? inspected->units->pdata[0] : NULL;
    return json_pack("{so ss so so so so}", "path", json_text(inspected->path), "kind",
                     kind_of(inspected), "linker",
                     json_text(own ? linker_of(own->binary).name : NULL), "images",
                     images_of(inspected_file_units(inspected)), "libraries",
                     libraries_of(inspected->program), "unseen", unseen_in(inspected));
}

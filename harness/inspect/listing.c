/* What a file holds and would load, whether or not anything is wrong with it. */
#include "base/list.h"
#include "inspect/inspection.h"

static json_t *names_to_json(const GPtrArray *names)
{
    json_t *array = json_array();
    FOR_EACH (const char, name, names)
        json_array_append_new(array, json_text(name));
    return array;
}

static json_t *images_of(const GPtrArray *units)
{
    json_t *images = json_array();
    FOR_EACH (const Unit, unit, units) {
        FOR_EACH (const Image, image, unit->images) {
            const char *device =
                image->device == DEVICE_NONE ? NULL : device_kind_names[image->device];
            json_array_append_new(
                images, json_pack("{so ss so so ss so so}", "file", json_text(unit->binary->name),
                                  "compiler", maker_names[image->maker], "device",
                                  json_text(device), "arch", json_text(image->arch), "format",
                                  image_format_names[image->format], "kernels",
                                  names_to_json(image->kernels), "imports",
                                  names_to_json(image->undefined)));
        }
    }
    return images;
}

static json_t *library_to_json(const Loaded *loaded)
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
    FOR_EACH (const Loaded, loaded, program->loader->scope)
        if (loaded->parent)
            json_array_append_new(libraries, library_to_json(loaded));
    FOR_EACH (const Loaded, failure, program->loader->failures)
        json_array_append_new(libraries, library_to_json(failure));
    FOR_EACH (const Plugin, plugin, program->plugins)
        if (plugin->file && !plugin->file->binary)
            json_array_append_new(libraries, library_to_json(plugin->file));
    return libraries;
}

static const char *kind_of(const Specimen *specimen)
{
    const Unit *own = specimen->units->len > 0 ? specimen->units->pdata[0] : NULL;
    if (!specimen->program)
        return own && g_str_equal(own->binary->name, specimen->path) ? "object" : "archive";
    const Loaded *first = specimen->program->loader->scope->pdata[0];
    bool is_program = first->dynamic->interpreter || first->binary->header.e_type == ET_EXEC ||
                      (first->binary->header.e_entry && first->dynamic->needed->len == 0);
    return is_program ? "program" : "shared library";
}

static json_t *unseen_in(const Specimen *specimen, const GPtrArray *units)
{
    json_t *unseen = json_array();
    FOR_EACH (const Unit, unit, specimen->units)
        if (unit->binary->sections->len == 0)
            json_array_append_new(
                unseen, json_string("it has no section headers, so nothing in it was checked"));
    FOR_EACH (const Unit, unit, units)
        FOR_EACH (const Image, image, unit->images)
            if (image->format == FORMAT_UNKNOWN)
                json_array_append_new(
                    unseen,
                    json_string(
                        "an image is of a format that offcheck cannot read, and was not checked"));
    if (specimen->program && units->len > 0 && specimen->program->loader->scope->len == 1)
        json_array_append_new(
            unseen, json_string("it loads no library, so its runtime and plugin were not checked; "
                                "a static libgomp often fails to load its plugin"));
    return unseen;
}

json_t *specimen_to_json(const Specimen *specimen)
{
    const GPtrArray *units = specimen->program ? specimen->program->units : specimen->units;
    return json_pack("{so ss so so so}", "path", json_text(specimen->path), "kind",
                     kind_of(specimen), "images", images_of(units), "libraries",
                     libraries_of(specimen->program), "unseen", unseen_in(specimen, units));
}

#include "triage/bisect/axis_series.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "probe/cache.h"

static AxisValue *new_value(Arena *arena, const char *label, GError **error)
{
    AxisValue *value = ARENA_NEW(arena, AxisValue);
    *value = (AxisValue){.label = arena_text(arena, label), .fields = arena_list(arena)};
    return requirements_read(arena, NULL, &value->requirements, error) ? value : NULL;
}

static Binding *add_field(Arena *arena, AxisValue *value, const char *name, Location at)
{
    Binding *field = ARENA_NEW(arena, Binding);
    *field = (Binding){name, at, arena_list(arena)};
    list_add(value->fields, field);
    return field;
}

static const AxisValue *written_value(Arena *arena, const char *operand, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(operand, "=", 2);
    YamlNode node = {.kind = NODE_SCALAR, .at = {"the command line", 1}, .text = parts[1]};
    AxisValue *value = new_value(arena, parts[0], error);
    Binding *field = add_field(arena, value, "value", node.at);
    field->words = fields_words(arena, &node, error);
    return field->words ? value : NULL;
}

/* A loader passes over a folder that is not there, and the cell would then seem to work. */
static void check_path(Arena *arena, const Runtime *runtime, const char *rest, Candidate *candidate)
{
    g_autofree char *folder = cache_runtime_folder(runtime, NULL);
    const char *path =
        arena_printf(arena, "%s%.*s", folder ? folder : "", (int)strcspn(rest, ":,$"), rest);
    if (folder && !files_exist(path))
        candidate->lacking = arena_printf(arena, "there is no %s", path);
}

/* MODEL, with TO wherever it names the runtime FROM. Returns whether it does. */
static bool substitute(Arena *arena, const AxisValue *model, const char *from, const Runtime *to,
                       Candidate *candidate)
{
    const char *old = arena_printf(arena, "${%s}", from);
    AxisValue *value = new_value(arena, candidate->name, NULL);
    FOR_EACH (const Binding, field, model->fields) {
        Binding *copy = add_field(arena, value, field->name, field->at);
        FOR_EACH (const Word, word, field->words) {
            const char *named = strstr(word->text, old);
            g_autoptr(GString) text = g_string_new(word->text);
            g_string_replace(text, old, arena_printf(arena, "${%s}", to->name), 0);
            Word *changed = ARENA_NEW(arena, Word);
            *changed = (Word){arena_text(arena, text->str), word->at};
            list_add(copy->words, changed);
            if (!named)
                continue;
            candidate->value = value;
            check_path(arena, to, named + strlen(old), candidate);
        }
    }
    return candidate->value != NULL;
}

static bool derive_value(Arena *arena, const Series *series, Candidate *candidate)
{
    FOR_EACH (const Runtime, runtime, series->catalog.runtimes) {
        if (!g_str_has_suffix(runtime->name, arena_printf(arena, "-%s", candidate->name)))
            continue;
        int stem = (int)(strlen(runtime->name) - strlen(candidate->name));
        FOR_EACH (const AxisValue, model, series->axis->values)
            if (substitute(arena, model,
                           arena_printf(arena, "%.*s%s", stem, runtime->name, model->label),
                           runtime, candidate))
                return true;
    }
    return false;
}

static bool add_candidate(Arena *arena, Series *series, const char *label, GError **error)
{
    Candidate *candidate = ARENA_NEW(arena, Candidate);
    *candidate = (Candidate){.name = label, .toolchain = series->cell.toolchain};
    list_add(series->candidates, candidate);
    GPtrArray *labels = arena_list(arena);
    FOR_EACH (const AxisValue, value, series->axis->values) {
        list_add(labels, value->label);
        candidate->value = g_str_equal(value->label, label) ? value : candidate->value;
    }
    if (!candidate->value && strchr(label, '=') &&
        !(candidate->value = written_value(arena, label, error)))
        return false;
    if (!candidate->value && !derive_value(arena, series, candidate)) {
        g_autofree char *all = strings_join(labels, ", ");
        return fail(error,
                    "axis '%s' has no value '%s', and no runtime has that version. The case has "
                    "these values: %s. To add one, write it as LABEL=WORDS",
                    series->axis->name, label, all);
    }
    candidate->name = arena_printf(arena, "%s=%s", series->axis->name, candidate->value->label);
    return true;
}

bool axis_series_fill(Arena *arena, Series *series, const char *name, Strings labels,
                      GError **error)
{
    const Case *reproducer = series->cell.reproducer;
    GPtrArray *names = arena_list(arena);
    FOR_EACH (const Axis, axis, reproducer->axes.list)
        list_add(names, axis->name);
    if (!(series->axis = axes_find(&reproducer->axes, name))) {
        g_autofree char *hint = text_suggest(name, names);
        return fail(error, "%s has no axis '%s'%s", reproducer->name, name, hint);
    }
    if (!series->cell.toolchain)
        return fail(error, "with --axis, CELL must name one toolchain");

    GPtrArray *own = arena_list(arena);
    FOR_EACH (const AxisValue, value, series->axis->values)
        list_add(own, value->label);
    g_ptr_array_sort(own, series_compare);
    FOR_STRINGS (label, labels ? labels : arena_strings(arena, own))
        if (!add_candidate(arena, series, label, error))
            return false;
    return true;
}

#include "catalog/axes.h"

#include <string.h>

#include "base/list.h"
#include "base/secrets.h"

enum { MAX_NESTING = 4 };

static bool add_field(Arena *arena, AxisValue *value, const char *name, const YamlNode *node,
                      GError **error)
{
    Binding *field = ARENA_NEW(arena, Binding);
    *field = (Binding){name, node->at, fields_words(arena, node, error)};
    list_add(value->fields, field);
    return field->words != NULL;
}

static AxisValue *read_value(Arena *arena, const char *label, const YamlNode *node, GError **error)
{
    AxisValue *value = ARENA_NEW(arena, AxisValue);
    value->label = label;
    value->fields = arena_list(arena);
    if (!requirements_read(arena, yaml_get(node, "requires"), &value->requirements, error))
        return NULL;
    if (node->kind != NODE_MAP)
        return add_field(arena, value, "value", node, error) ? value : NULL;
    FOR_EACH (const YamlNode, field, yaml_without(arena, node, "requires")->items)
        if (!add_field(arena, value, field->key->text, field, error))
            return NULL;
    return value;
}

/* A label is part of a cell's id, which every report shows. Secrets that are masked alike are told
 * apart by their positions. */
static const char *public_label(Arena *arena, const Axis *axis, const char *written)
{
    g_autofree char *masked = secrets_mask_likely(NULL, written);
    if (g_str_equal(masked, written))
        return written;
    FOR_EACH (const AxisValue, earlier, axis->values)
        if (g_str_equal(earlier->label, masked))
            return arena_printf(arena, "%s-%u", masked, axis->values->len + 1);
    return arena_text(arena, masked);
}

static bool read_values(Arena *arena, const YamlNode *node, Axis *axis, GError **error)
{
    if (!node->items || node->items->len == 0)
        return fail_at(error, axis->at,
                       "axis '%s' needs a list of values, or a map of labelled ones", axis->name);
    if (node->kind == NODE_LIST && !fields_words(arena, node, error))
        return false;

    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const YamlNode, item, node->items) {
        const char *label = node->kind == NODE_MAP ? item->key->text : item->text;
        if (strpbrk(label, "\n\r"))
            return fail_at(error, item->at, "a label must be on one line");
        if (!g_hash_table_add(labels, (char *)label))
            return fail_at(error, item->at, "axis '%s' has '%s' twice", axis->name, label);
        const AxisValue *value = read_value(arena, public_label(arena, axis, label), item, error);
        if (!value)
            return false;
        list_add(axis->values, value);
    }
    return true;
}

static bool read_axis(Arena *arena, const YamlNode *node, Axes *axes, GError **error)
{
    Axis *axis = ARENA_NEW(arena, Axis);
    *axis = (Axis){node->key->text, node->key->at, arena_list(arena), 1, NULL};
    if (!placeholder_check_name(axis->name, axis->at, "an axis", error) ||
        !read_values(arena, node, axis, error))
        return false;
    if ((guint64)axes->combinations * axis->values->len > MAX_COMBINATIONS)
        return fail_at(error, axis->at, "with this axis the case has more than %d cells",
                       MAX_COMBINATIONS);
    axes->combinations *= axis->values->len;
    FOR_EACH (Axis, earlier, axes->list)
        earlier->stride *= axis->values->len;
    list_add(axes->list, axis);
    return true;
}

static const Axis *find_axis(const Axes *axes, const char *name, Location at, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Axis, axis, axes->list)
        list_add(names, axis->name);
    const Axis *found = axes_find(axes, name);
    if (!found)
        fields_fail_unknown(error, at, "axis", name, names);
    return found;
}

static bool find_label(const Axis *axis, const Word *label, guint *position, GError **error)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    FOR_EACH (const AxisValue, value, axis->values)
        list_add(labels, value->label);
    return g_ptr_array_find_with_equal_func(labels, label->text, g_str_equal, position) ||
           fields_fail_unknown(error, label->at, "value", label->text, labels);
}

/* Reads a selection, and sets FIRST to the combination of the first labels that it names. */
static GPtrArray *read_selection(Arena *arena, const Axes *axes, const YamlNode *node, guint *first,
                                 GError **error)
{
    GPtrArray *selection = fields_name_map(arena, node, error);
    if (!selection)
        return NULL;
    FOR_EACH (const Binding, binding, selection) {
        const Axis *axis = find_axis(axes, binding->name, binding->at, error);
        if (!axis)
            return NULL;
        guint position = 0;
        for (guint i = binding->words->len; i > 0; i--)
            if (!find_label(axis, binding->words->pdata[i - 1], &position, error))
                return NULL;
        *first += position * axis->stride;
    }
    return selection;
}

static bool read_exclusions(Arena *arena, const YamlNode *node, Axes *axes, GError **error)
{
    if (node->kind != NODE_LIST)
        return fail_at(error, node->at, "exclude must be a list, such as [{link: shared}]");
    FOR_EACH (const YamlNode, item, node->items) {
        guint unused = 0;
        const GPtrArray *selection = read_selection(arena, axes, item, &unused, error);
        if (!selection)
            return false;
        list_add(axes->exclusions, selection);
    }
    return true;
}

bool axes_read(Arena *arena, const YamlNode *case_map, Axes *axes, GError **error)
{
    *axes = (Axes){arena_list(arena), arena_list(arena), 1, 0};
    const YamlNode *map = yaml_get(case_map, "axes");
    if (map && map->kind != NODE_MAP)
        return fail_at(error, map->at, "axes must be a map from each axis to its values");
    for (guint i = 0; map && i < map->items->len; i++)
        if (!read_axis(arena, map->items->pdata[i], axes, error))
            return false;

    const YamlNode *exclude = yaml_get(case_map, "exclude");
    const YamlNode *control = yaml_get(case_map, "control");
    if (control && !read_selection(arena, axes, control, &axes->control, error))
        return false;
    if (!exclude)
        return true;
    if (!read_exclusions(arena, exclude, axes, error))
        return false;
    return !axes_exclude(axes, axes->control) ||
           fail_at(error, exclude->at,
                   "this excludes the control, the cell that the others are compared with; choose "
                   "a different one with the key 'control'");
}

const Axis *axes_find(const Axes *axes, const char *name)
{
    FOR_EACH (const Axis, axis, axes->list)
        if (g_str_equal(axis->name, name))
            return axis;
    return NULL;
}

static guint position_in(const Axis *axis, guint combination)
{
    return combination / axis->stride % axis->values->len;
}

const AxisValue *axis_value(const Axis *axis, guint combination)
{
    return axis->values->pdata[position_in(axis, combination)];
}

guint axis_copy(const Axis *axis, guint source, guint combination)
{
    return combination - position_in(axis, combination) * axis->stride +
           position_in(axis, source) * axis->stride;
}

bool axes_select(const Axes *axes, guint combination, const GPtrArray *selection)
{
    FOR_EACH (const Binding, binding, selection) {
        const Axis *axis = axes_find(axes, binding->name);
        if (!axis || !words_contain(binding->words, axis_value(axis, combination)->label))
            return false;
    }
    return true;
}

bool axes_exclude(const Axes *axes, guint combination)
{
    FOR_EACH (const GPtrArray, selection, axes->exclusions)
        if (axes_select(axes, combination, selection))
            return true;
    return false;
}

static bool any_value_has(const Axis *axis, const char *field)
{
    const GPtrArray *values = axis->all_values ? axis->all_values : axis->values;
    FOR_EACH (const AxisValue, value, values)
        if (bindings_find(value->fields, field))
            return true;
    return false;
}

static bool look_up(void *context, const char *name, Location at, GPtrArray *out, GError **error)
{
    const AxisScope *state = context;
    g_auto(GStrv) parts = g_strsplit(name, ".", 2);
    const Axis *axis = axes_find(state->axes, parts[0]);
    if (!axis && state->outer)
        return state->outer->look_up(state->outer->context, name, at, out, error);
    if (!axis)
        return fail_at(error, at, "unknown placeholder $%s: only an axis may be used here", name);

    const char *field_name = parts[1] ? parts[1] : "value";
    const Binding *field = bindings_find(axis_value(axis, state->combination)->fields, field_name);
    if (!field)
        return any_value_has(axis, field_name) ||
               fail_at(error, at, "unknown placeholder ${%s}: no value of axis '%s' has a '%s'",
                       name, axis->name, field_name);
    if (state->depth >= MAX_NESTING)
        return fail_at(error, at,
                       "$%s refers to itself, or is defined through a chain of more than %d axes",
                       name, MAX_NESTING);
    AxisScope deeper = *state;
    deeper.depth++;
    Scope scope = axes_scope(&deeper);
    return placeholder_expand_all(field->words, &scope, out, error);
}

Scope axes_scope(AxisScope *state)
{
    return (Scope){look_up, state};
}

guint axes_count_cells(const Axes *axes)
{
    guint cells = 0;
    for (guint combination = 0; combination < axes->combinations; combination++)
        cells += !axes_exclude(axes, combination);
    return cells;
}

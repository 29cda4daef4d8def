#include "inspect/problem.h"

#include "base/list.h"

Problems problems_new(Arena *arena)
{
    return (Problems){arena, arena_list(arena)};
}

Problem *problems_add(Problems *problems, const ProblemKind *kind, bool certain, const char *format,
                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *message = arena_text(problems->arena, text);
    FOR_EACH (Problem, earlier, problems->list)
        if (earlier->message == message && g_str_equal(earlier->id, kind->id))
            return earlier;
    Problem *problem = ARENA_NEW(problems->arena, Problem);
    *problem = (Problem){kind->id, message, kind->cause, kind->fix, certain, NULL};
    list_add(problems->list, problem);
    return problem;
}

json_t *problems_to_json(const GPtrArray *list)
{
    json_t *array = json_array();
    FOR_EACH (const Problem, problem, list) {
        json_t *object =
            json_pack("{so so so so sb}", "id", json_text(problem->id), "message",
                      json_text(problem->message), "cause", json_text(problem->cause), "fix",
                      json_text(problem->fix ? problem->fix : ""), "certain", problem->certain);
        json_object_update(object, problem->more);
        json_array_append_new(array, object);
    }
    return array;
}

GPtrArray *problems_from_json(Arena *arena, const json_t *array)
{
    GPtrArray *list = arena_list(arena);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *object = json_array_get(array, i);
        Problem *problem = ARENA_NEW(arena, Problem);
        *problem = (Problem){json_copy_text(arena, object, "id"),
                             json_copy_text(arena, object, "message"),
                             json_copy_text(arena, object, "cause"),
                             json_copy_text(arena, object, "fix"),
                             json_is_true(json_object_get(object, "certain")),
                             NULL};
        if (problem->id && problem->message)
            list_add(list, problem);
    }
    return list;
}

const char *problems_name_some(Arena *arena, const GPtrArray *names, guint most)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) text = g_string_new("");
    FOR_EACH (char, name, names)
        if (g_hash_table_add(seen, name) && g_hash_table_size(seen) <= most)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", name);
    if (g_hash_table_size(seen) > most)
        g_string_append_printf(text, " and %u more", g_hash_table_size(seen) - most);
    return arena_text(arena, text->str);
}

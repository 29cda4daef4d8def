#include "report/usual_flags.h"

#include <string.h>

#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"
#include "report/grouping.h"

/* NULL for a step that is not a compiler's, such as a case's own script or a call of CMake. */
static const char *flags_of(Arena *arena, const Step *step, const GPtrArray *secrets)
{
    Strings words = step->command.arguments;
    if (!words || strings_index(words, "-o") < 0)
        return NULL;
    g_autoptr(GPtrArray) flags = strings_new();
    for (size_t i = 0; words[i]; i++) {
        bool is_output = g_str_equal(words[i], "-o") || (i && g_str_equal(words[i - 1], "-o"));
        if (!is_output && !g_str_equal(words[i], "-c") && !strchr(words[i], '/'))
            strings_add(flags, words[i]);
    }
    g_autofree char *command = text_command(strings_view(flags));
    return flags->len ? arena_own(arena, secrets_mask(secrets, command), g_free) : NULL;
}

UsualFlags usual_flags(Arena *arena, const GPtrArray *judgements, Model model, StepKind kind)
{
    g_autoptr(GPtrArray) secrets = secrets_inherited();
    Grouping by_flags = grouping_new(arena);
    FOR_EACH (const Judgement, judgement, judgements) {
        if (judgement->cell->model != model || judgement->outcome.kind > OUTCOME_NO_DEVICE)
            continue;
        FOR_EACH (const Step, step, judgement->cell->builds) {
            const char *flags = step->kind == kind ? flags_of(arena, step, secrets) : NULL;
            if (flags)
                grouping_add(&by_flags, flags, step);
        }
    }
    UsualFlags usual = {NULL, arena_list(arena)};
    if (by_flags.groups->len == 0)
        return usual;
    grouping_sort_by_size(&by_flags);
    const GPtrArray *steps = by_flags.groups->pdata[0];
    usual.flags = flags_of(arena, steps->pdata[0], secrets);
    FOR_EACH (const Step, step, steps) {
        const char *name = arena_own(arena, g_path_get_basename(step->command.program), g_free);
        if (!strings_contain(usual.compilers, name))
            list_add(usual.compilers, name);
    }
    strings_sort(usual.compilers);
    return usual;
}

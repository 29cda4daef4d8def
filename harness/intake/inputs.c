#include "intake/inputs.h"

#include "base/files.h"
#include "base/list.h"

Input input_at(Build *build, const Action *user, const char *path)
{
    const Action *maker = build_maker(build, path, user);
    const Action *origin = maker;
    while (origin && (origin->kind == ACTION_COPY || origin->kind == ACTION_SYMLINK))
        origin = build_maker(build, origin->source, origin);
    return (Input){path, origin && origin->kind == ACTION_COMPILE ? origin : maker};
}

static void add_if_there(Build *build, const Action *user, const char *path, GPtrArray *inputs)
{
    Input *input = ARENA_NEW(build->arena, Input);
    *input = input_at(build, user, path);
    if (input->maker || files_is_regular(path))
        list_add(inputs, input);
}

/* Both kinds are taken, as flags elsewhere on the line choose between them. */
static void add_library(Build *build, const Action *user, const char *name, GPtrArray *inputs)
{
    Arena *arena = build->arena;
    const char *const files[] = {*name == ':' ? name + 1 : arena_printf(arena, "lib%s.so", name),
                                 *name == ':' ? NULL : arena_printf(arena, "lib%s.a", name), NULL};
    FOR_EACH (const Argument, argument, user->arguments) {
        if (inputs->len > 0 || g_strcmp0(argument->option, "-L") != 0)
            continue;
        const char *folder = files_locate_folder(arena, user->command->folder, argument->text);
        FOR_STRINGS (file, files)
            add_if_there(build, user, files_locate(arena, folder, file), inputs);
    }
}

GPtrArray *inputs_of_argument(Build *build, const Action *user, const Argument *argument)
{
    GPtrArray *inputs = arena_list(build->arena);
    if (!g_strcmp0(argument->option, "-l")) {
        add_library(build, user, argument->text, inputs);
    } else if (!g_strcmp0(argument->option, "-Wl,") || !g_strcmp0(argument->option, "-Xlinker")) {
        g_auto(GStrv) parts = g_strsplit_set(argument->text, ",=", -1);
        FOR_STRINGS (part, parts)
            if (g_str_has_suffix(part, ".a"))
                add_if_there(build, user, action_path(build->arena, user, part), inputs);
    } else if (cmdline_is_file(argument)) {
        add_if_there(build, user, action_path(build->arena, user, argument->text), inputs);
    }
    return inputs;
}

GPtrArray *inputs_makers(Build *build, const Action *user)
{
    GPtrArray *makers = arena_list(build->arena);
    /* A copy needs its original, and an archive what was put into it before. */
    const char *earlier = user->kind == ACTION_ARCHIVE   ? user->output
                          : user->kind == ACTION_COMPILE ? NULL
                                                         : user->source;
    if (earlier && build_maker(build, earlier, user))
        list_add(makers, build_maker(build, earlier, user));
    FOR_EACH (const Argument, argument, user->arguments)
        FOR_EACH (const Input, input, inputs_of_argument(build, user, argument))
            if (input->maker)
                list_add(makers, input->maker);
    return makers;
}

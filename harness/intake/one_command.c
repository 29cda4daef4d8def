#include "intake/one_command.h"

#include "base/files.h"
#include "base/list.h"
#include "intake/drivers.h"

/* A compiler that no toolchain has is taken to be the one for its sources. */
static Language driver_of(const Catalog *catalog, Strings argv)
{
    Language named = drivers_language(catalog, files_name(argv[0]));
    Language needed = LANGUAGE_C;
    FOR_STRINGS (word, argv)
        needed = *word == '-' ? needed : MAX(needed, language_of_source(word));
    return named == LANGUAGE_NONE ? needed : named;
}

static bool check_files(Build *build, GError **error)
{
    bool has_source = false;
    FOR_EACH (const Action, action, build->actions) {
        has_source |= action->kind == ACTION_COMPILE;
        const char *missing =
            action->source && !files_is_regular(action->source) ? action->source : NULL;
        FOR_EACH (const Argument, argument, action->arguments) {
            const char *path =
                action_path(build->arena, action, argument->text + (*argument->text == '@'));
            bool is_read =
                !argument->option && (argument->kind == ARGUMENT_INPUT || *argument->text == '@');
            if (is_read && !files_is_regular(path) && !build_maker(build, path, action))
                missing = path;
        }
        if (missing)
            return fail(
                error,
                "there is no file %s; run offcheck new in the folder where the command works",
                files_relative(build->arena, action->command->folder, missing));
    }
    return has_source || fail(error, "the command names no C, C++ or Fortran source; name the "
                                     "sources in place of their object files, or use --build");
}

bool one_command_read(Build *build, Strings words, Strings env, GPtrArray *settings, GError **error)
{
    Arena *arena = build->arena;
    const GPtrArray *split = cmdline_split(arena, words, settings, error);
    if (!split)
        return false;
    Strings given = arena_strings(arena, split);
    Strings known = drivers_find(build->catalog, given);
    Strings argv = known ? known : given;
    if (*argv[0] == '-' || language_of_source(argv[0]) != LANGUAGE_NONE)
        return fail(error, "the command must start with its compiler, but it starts with '%s'",
                    argv[0]);
    const TracedCommand *command =
        traced_new(arena, argv, env, settings, files_locate_folder(arena, ".", "."));
    build->is_one_command = true;
    return build_add_compiler(build, command, driver_of(build->catalog, argv), error) &&
           check_files(build, error);
}

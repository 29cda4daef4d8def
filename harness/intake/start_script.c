#include "intake/start_script.h"

#include "base/text.h"

static const char *const head =
    "# Some toolchains start a program through a loader, which comes before it in \"$@\". If "
    "there\n"
    "# is one, each program is replaced by a script that uses the loader until the command ends.\n";

static const char *const body =
    "wrap() {\n"
    "    [ -e \"$1.real\" ] || mv \"$1\" \"$1.real\"\n"
    "    printf '#!/bin/sh\\nexec%s \"$0.real\" \"$@\"\\n' \"$offcheck_words\" >\"$1\"\n"
    "    chmod +x \"$1\"\n"
    "}\n"
    "unwrap() { mv \"$offcheck_top/$1.real\" \"$offcheck_top/$1\"; }\n"
    "offcheck_top=$(pwd) offcheck_words=\n"
    "while [ $# -gt 1 ]; do\n"
    "    offcheck_words=\"$offcheck_words '$(printf %s \"$1\" | sed \"s/'/'\\\\\\\\''/g\")'\"\n"
    "    shift\n"
    "done\n"
    "shift\n"
    "if [ -n \"$offcheck_words\" ]; then\n"
    "    each_program wrap\n"
    "    trap 'each_program unwrap' EXIT\n"
    "    trap 'exit 143' TERM\n"
    "fi\n";

const char *start_script_text(Arena *arena, Strings programs)
{
    g_autofree char *names = text_command(programs);
    return arena_printf(arena,
                        "%seach_program() { for program in %s; do \"$1\" \"$program\"; done; }\n%s",
                        head, names, body);
}

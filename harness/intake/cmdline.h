/* A compiler's command line, as a user typed it, taken apart. */
#pragma once

#include "catalog/catalog.h"

typedef enum {
    ARGUMENT_FLAG,
    ARGUMENT_LINK_FLAG,
    ARGUMENT_SOURCE,
    ARGUMENT_INPUT,   /* another file that the link reads */
    ARGUMENT_INCLUDE, /* a folder of headers */
    ARGUMENT_HEADER,  /* a file that is included first */
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    const char *option; /* in front of a path, as a word of its own or joined; may be NULL */
    const char *text;
    bool is_implicit; /* it stands for an entry of CPATH or the like */
} Argument;

typedef struct {
    const char *compiler;
    GPtrArray *arguments; /* Argument */
    const char *output;   /* NULL if it is not named */
    bool only_compiles;
    Model model;
    GPtrArray *toolchains; /* the names of those that fit the command best */
    const char *arch;      /* NULL if no flag chose one */
} CommandLine;

/* The words of a command. If WORDS has only one, that is split as a shell would split it. Each
 * leading NAME=VALUE goes to SETTINGS instead. */
GPtrArray *cmdline_split(Arena *arena, Strings words, GPtrArray *settings, GError **error);

/* Fills `arguments`, `output` and `only_compiles` from the WORDS after the compiler. */
bool cmdline_parse(Arena *arena, Strings words, CommandLine *line, GError **error);

Model cmdline_find_model(const Catalog *catalog, Strings words);

/* Whether some toolchain gives WORD for MODEL, or would choose its architecture by it. */
bool cmdline_is_model_flag(Arena *arena, const Catalog *catalog, Model model, const char *word);

/* Fills `toolchains` and `arch`, by `compiler`, `model` and WORDS. */
void cmdline_find_toolchains(Arena *arena, const Catalog *catalog, Strings words,
                             CommandLine *line);

Argument *cmdline_argument(Arena *arena, ArgumentKind kind, const char *option, const char *text);

/* Whether its option and its text are written as one word. */
bool cmdline_is_joined(const Argument *argument);

/* Whether it names an input file. That includes kinds that a case cannot compile, such as assembly.
 */
bool cmdline_is_file(const Argument *argument);

/* FLAG without the folder of each file that it asks for, such as a map or a profile. */
const char *cmdline_with_local_outputs(Arena *arena, const char *flag);

/* getopt_long does the parsing, because it continues after a mistake, so that all of them can be
 * reported at once. GOptionEntry only describes the options, and GLib formats --help from it. */
#include "cli/options.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "cli/mistakes.h"
#include "cli/option_table.h"
#include "run/shard.h"

enum { MAX_JOBS = 512, MAX_REPEATS = 10000, NOT_GIVEN = G_MININT };

/* What getopt_long returns for an operand, and for the long form of the first entry. */
enum { OPERAND = 1, FIRST_ENTRY = 256 };

typedef struct {
    Arena *arena;
    const Command *command;
    const GOptionEntry *entries;
    char **argv;
    int argc;
    guint doubtful; /* operands that follow an unknown option, and may be its value */
    GPtrArray *operands;
    bool is_over; /* the remaining words are another program's */
    GError **mistakes;
} Parser;

static bool takes_value(const GOptionEntry *entry)
{
    return entry->arg != G_OPTION_ARG_NONE && !(entry->flags & G_OPTION_FLAG_NO_ARG);
}

static void print_help(const Parser *parser)
{
    g_autoptr(GOptionContext) context = g_option_context_new(parser->command->operands);
    g_option_context_set_summary(context, parser->command->summary);
    g_option_context_add_main_entries(context, parser->entries, NULL);
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
    fputs(help, stdout);
}

static void refuse_unknown(Parser *parser, const char *option)
{
    if (parser->command->program == PROGRAM_SECOND && parser->operands->len > 1 &&
        !parser->doubtful) {
        mistakes_add(parser->mistakes,
                     "%s is not an option of offcheck's; if it is the compiler's, put -- before "
                     "'%s', and offcheck's own options before that",
                     option, (const char *)parser->operands->pdata[1]);
        parser->is_over = true;
        return;
    }
    GPtrArray *names = arena_list(parser->arena);
    for (const GOptionEntry *entry = parser->entries; entry->long_name; entry++)
        list_add(names, arena_printf(parser->arena, "--%s", entry->long_name));
    g_autofree char *hint = strlen(option) > 2 ? text_suggest(option, names) : g_strdup("");
    if (g_str_has_suffix(hint, "?"))
        mistakes_add(parser->mistakes, "unknown option %s%s", option, hint);
    else
        mistakes_add(parser->mistakes, "unknown option %s; see '%s --help'", option,
                     g_get_prgname());
    parser->doubtful += optind < parser->argc && parser->argv[optind][0] != '-';
}

static void append(const Parser *parser, GStrv *list, char *value)
{
    if (!*list)
        *list = arena_alloc(parser->arena, (size_t)parser->argc * sizeof **list);
    (*list)[g_strv_length(*list)] = value;
}

static void store(const Parser *parser, const GOptionEntry *entry, const char *option)
{
    gint64 number = 0;
    if (entry->arg == G_OPTION_ARG_NONE)
        *(gboolean *)entry->arg_data = TRUE;
    else if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
        append(parser, entry->arg_data, optarg);
    else if (entry->arg == G_OPTION_ARG_CALLBACK)
        ((GOptionArgFunc)entry->arg_data)(option, optarg, NULL, NULL);
    else if (entry->arg != G_OPTION_ARG_INT)
        *(char **)entry->arg_data = optarg;
    else if (g_ascii_string_to_signed(optarg, 10, NOT_GIVEN + 1, G_MAXINT, &number, NULL))
        *(int *)entry->arg_data = (int)number;
    else
        mistakes_add(parser->mistakes, "%s takes an integer, not '%s'", option, optarg);
}

/* getopt_long takes the next word as ENTRY's value even if it is an option. That is right only
 * where values can look like options: other programs' flags, and patterns of their output. */
static bool took_next_option(const Parser *parser, const GOptionEntry *entry)
{
    static const char *const free_values[] = {"FLAG", "FLAGS", "OPTIONS", "REGEX", "TEXT", NULL};
    if (!optarg || optarg != parser->argv[optind - 1] ||
        g_strv_contains(free_values, entry->arg_description))
        return false;
    for (const GOptionEntry *other = parser->entries; other->long_name; other++)
        if (other->short_name && g_str_equal(optarg, ((char[]){'-', other->short_name, '\0'})))
            return true;
    return g_str_has_prefix(optarg, "--");
}

/* CODE is what getopt_long returned for WORD. */
static void take_option(Parser *parser, int code, const char *word)
{
    int key = code == '?' || code == ':' ? optopt : code;
    const GOptionEntry *entry = parser->entries;
    while (entry->long_name && key != FIRST_ENTRY + (entry - parser->entries) &&
           !(key && key == entry->short_name))
        entry++;
    bool is_long = word[1] == '-';
    const char *option = is_long || !entry->long_name
                             ? arena_printf(parser->arena, "%.*s", (int)strcspn(word, "="), word)
                             : arena_printf(parser->arena, "-%c", key);
    if (g_strv_contains((const char *[]){"--help", "-h", "-?", NULL}, word)) {
        print_help(parser);
        exit(EXIT_FINE);
    }
    if (entry->long_name && code != '?' && code != ':' && took_next_option(parser, entry)) {
        optind--;
        code = ':';
    }
    /* getopt_long accepts abbreviations. They are refused, as a new option would break them. */
    if (!entry->long_name || (is_long && !g_str_equal(option + 2, entry->long_name)))
        refuse_unknown(parser, option);
    else if (code == '?')
        mistakes_add(parser->mistakes, "%s takes no value", option);
    else if (code == ':')
        mistakes_add(parser->mistakes, "the value for %s is missing: write %s %s", option, option,
                     entry->arg_description);
    else
        store(parser, entry, option);
}

/* After an unknown option the operand may be its value, so a later -- marks the program instead. */
static void take_operand(Parser *parser)
{
    list_add(parser->operands, optarg);
    parser->is_over = parser->command->program == PROGRAM_FIRST &&
                      !(parser->doubtful && g_strv_contains((Strings)parser->argv + optind, "--"));
}

/* Returns the operands, or NULL if there are none. */
static GStrv read_words(Parser *parser)
{
    g_autoptr(GArray) names = g_array_new(TRUE, TRUE, sizeof(struct option));
    /* These two ask for operands in their place, and for ':' instead of printed errors. */
    g_autoptr(GString) letters = g_string_new("-:");
    for (const GOptionEntry *entry = parser->entries; entry->long_name; entry++) {
        struct option name = {entry->long_name, takes_value(entry), NULL,
                              FIRST_ENTRY + (int)names->len};
        g_array_append_val(names, name);
        if (entry->short_name)
            g_string_append_printf(letters, "%c%s", entry->short_name, name.has_arg ? ":" : "");
    }
    GPtrArray *operands = parser->operands;
    while (!parser->is_over) {
        const char *word = parser->argv[optind];
        int code = getopt_long(parser->argc, parser->argv, letters->str,
                               &g_array_index(names, struct option, 0), NULL);
        if (code < 0)
            break;
        if (code == OPERAND)
            take_operand(parser);
        else
            take_option(parser, code, word);
    }
    FOR_STRINGS (word, parser->argv + optind)
        list_add(operands, word);
    return operands->len > 0 ? (GStrv)arena_strings(parser->arena, operands) : NULL;
}

static void check_archs(Strings archs, GError **mistakes)
{
    const char *chosen[DEVICE_KIND_COUNT] = {0};
    FOR_STRINGS (arch, archs) {
        DeviceKind kind = device_kind_of_arch(arch);
        if (kind == DEVICE_KIND_NONE)
            mistakes_add(mistakes,
                         "--arch %s is not a GPU architecture; give one such as sm_90 or gfx90a",
                         arch);
        else if (chosen[kind])
            mistakes_add(mistakes, "--arch is given twice for one kind of GPU: %s and %s",
                         chosen[kind], arch);
        chosen[kind] = arch;
    }
}

static void settle_number(int *number, const char *option, int most, GError **mistakes)
{
    if (*number == NOT_GIVEN)
        *number = 0;
    else if (*number < 1 || *number > most)
        mistakes_add(mistakes, "%s must be from 1 to %d", option, most);
}

static void refuse_operand(const Command *command, const char *word, GError **mistakes)
{
    g_auto(GStrv) shared = g_strsplit(command->options, " ", -1);
    g_autofree char *quoted = text_quote(word);
    if (command->most > 0 || !g_strv_contains((Strings)shared, "case") || *word == '-')
        mistakes_add(mistakes, "unexpected argument '%s'; see '%s --help'", word, g_get_prgname());
    else if (strpbrk(word, "/*") || !g_strv_contains((Strings)shared, "toolchain"))
        mistakes_add(mistakes, "unexpected argument '%s'; to select cases, write --case %s", word,
                     quoted);
    else
        mistakes_add(mistakes,
                     "unexpected argument '%s'; select cases with --case, and a toolchain with "
                     "--toolchain",
                     word);
}

/* DOUBTFUL of them follow an unknown option, and may be its value. */
static void check_operands(const Command *command, const Options *options, guint doubtful,
                           GError **mistakes)
{
    guint count = options->operands ? g_strv_length(options->operands) : 0;
    if (count - MIN(count, doubtful) > command->most && doubtful)
        mistakes_add(mistakes, "too many arguments; see '%s --help'", g_get_prgname());
    for (guint i = command->most; i < count && !doubtful; i++)
        refuse_operand(command, options->operands[i], mistakes);
    if (count < command->least)
        mistakes_add(mistakes, "usage: offcheck %s %s", command->name, command->operands);
}

static void check_values(const Command *command, Options *options, GError **mistakes)
{
    settle_number(&options->jobs, "-j", MAX_JOBS, mistakes);
    settle_number(&options->repeats, "--repeat", MAX_REPEATS, mistakes);
    settle_number(&options->shards, "--shards", MAX_SHARDS, mistakes);
    Shard shard;
    g_autoptr(GError) cause = NULL;
    if (options->shard && !shard_parse(options->shard, &shard, &cause))
        mistakes_add(mistakes, "%s", cause->message);
    check_archs((Strings)options->archs, mistakes);
    if (command->needs_out && !options->out)
        mistakes_add(mistakes, "%s", command->needs_out);
    if (command->check)
        command->check(options, mistakes);
}

bool options_parse(Arena *arena, const Command *command, char **argv, Options *options,
                   GError **error)
{
    options->jobs = options->repeats = options->shards = NOT_GIVEN;
    g_set_prgname(command->typed_as ? command->typed_as
                                    : arena_printf(arena, "offcheck %s", command->name));
    g_autoptr(GError) mistakes = NULL;
    Parser parser = {.arena = arena,
                     .command = command,
                     .entries = option_table(arena, command, options),
                     .argv = argv,
                     .argc = (int)g_strv_length(argv),
                     .operands = arena_list(arena),
                     .mistakes = &mistakes};
    options->operands = read_words(&parser);
    check_operands(command, options, parser.doubtful, &mistakes);
    check_values(command, options, &mistakes);
    return mistakes_none(&mistakes, error);
}

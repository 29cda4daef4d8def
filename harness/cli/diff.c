#include <stdio.h>

#include "base/list.h"
#include "base/ownership.h"
#include "cli/mistakes.h"
#include "report/change.h"
#include "report/console.h"

enum { CELLS_LISTED = 20 };

typedef enum { AS_TEXT, AS_MARKDOWN, AS_HTML, AS_JSON } Format;

/* Text and JSON files have no generator mark, so they are never replaced. */
static const struct {
    const char *extension, *mark;
    DocumentFormat document;
} formats[] = {
    [AS_TEXT] = {".txt", NULL, DOCUMENT_TEXT},
    [AS_MARKDOWN] = {".md", DOCUMENT_MARKDOWN_MARK("From "), DOCUMENT_MARKDOWN},
    [AS_HTML] = {".html", DOCUMENT_HTML_MARK("From "), DOCUMENT_HTML},
    [AS_JSON] = {".json", NULL, DOCUMENT_TEXT},
};

static struct {
    char *from, *to;
    gboolean markdown, html;
} own;

static const GOptionEntry own_options[] = {
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &own.from,
     "The old toolchain, which is looked for in the first run", "TOOLCHAIN"},
    {"to", 0, 0, G_OPTION_ARG_FILENAME, &own.to,
     "The new toolchain, which is looked for in the last run", "TOOLCHAIN"},
    {"markdown", 0, 0, G_OPTION_ARG_NONE, &own.markdown, "Print the report as Markdown", NULL},
    {"html", 0, 0, G_OPTION_ARG_NONE, &own.html, "Print the report as an HTML page", NULL},
    {0},
};

static void check(const Options *options, GError **mistakes)
{
    if (!own.from != !own.to)
        mistakes_add(mistakes, "--from and --to must be given together");
    if (!own.from && !own.to && options->operands && !options->operands[1])
        mistakes_add(
            mistakes,
            "name a second run, or compare two toolchains of this run with --from and --to");
    if (options->json + own.markdown + own.html > 1)
        mistakes_add(mistakes, "choose one of --json, --markdown and --html");
}

static Format format_of(const Options *options)
{
    if (options->json || own.markdown || own.html)
        return options->json ? AS_JSON : own.html ? AS_HTML : AS_MARKDOWN;
    for (Format format = 0; options->out && format < G_N_ELEMENTS(formats); format++)
        if (g_str_has_suffix(options->out, formats[format].extension))
            return format;
    return AS_TEXT;
}

static GString *render(Arena *arena, const Changes *changes, Format format, const char *path)
{
    if (format == AS_JSON) {
        g_autoptr(json_t) value = changes_json(changes);
        g_autofree char *text = json_pretty(value);
        return g_string_new(text);
    }
    /* Markdown gets pasted elsewhere, where relative links would lead nowhere. */
    g_autofree char *folder = format == AS_HTML ? g_path_get_dirname(path ? path : ".") : NULL;
    return document_render(changes_document(arena, changes, G_MAXUINT, folder),
                           formats[format].document);
}

static bool deliver(Arena *arena, const Options *options, const Changes *changes, GError **error)
{
    Format format = format_of(options);
    const char *summary = changes_summary(arena, changes);
    if (format == AS_TEXT && !options->out) {
        console_document(changes_document(arena, changes,
                                          changes->of_toolchains ? G_MAXUINT : CELLS_LISTED, NULL));
        /* Repeated at the end, where it does not scroll away. */
        if (changes->groups->len > 0)
            console_print("\n%s\n", summary);
        return true;
    }
    g_autoptr(GString) text = render(arena, changes, format, options->out);
    if (!options->out) {
        fputs(text->str, stdout);
        return true;
    }
    if (!ownership_write(options->out, formats[format].mark, text->str, text->len, error))
        return false;
    console_print("%s\nThe report is %s\n", summary, options->out);
    return true;
}

static bool compare_runs(Arena *arena, const Snapshot *old, const Snapshot *new, Changes *changes,
                         GError **error)
{
    bool by_node = old->by_node || new->by_node;
    *changes = changes_between(arena, old, new, by_node);
    /* That must not look like a night on which nothing got worse. */
    return changes->compared > 0 || changes->counts[CHANGE_WORSE] > 0 ||
           fail(error,
                "nothing was compared: %s and %s have no cell in common%s, other than skips and "
                "errors",
                old->path, new->path, by_node ? " on one node" : "");
}

static bool compare_toolchains(Arena *arena, const Snapshot *old, const Snapshot *new,
                               Changes *changes, GError **error)
{
    ChangeSide sides[2];
    g_autoptr(GError) mistakes = NULL;
    for (int i = 0; i < 2; i++) {
        g_autoptr(GError) cause = NULL;
        if (!change_find_toolchain(arena, i ? own.to : own.from, i ? new : old, i ? old : new,
                                   &sides[i], &cause))
            mistakes_add(&mistakes, "%s", cause->message);
    }
    return mistakes_none(&mistakes, error) &&
           changes_between_toolchains(arena, sides[0], sides[1], changes, error);
}

static bool diff(Arena *arena, const Options *options, int *status, GError **error)
{
    const Snapshot *runs[2] = {0};
    g_autoptr(GError) mistakes = NULL;
    for (int i = 0; i < 2 && options->operands[i]; i++) {
        g_autoptr(GError) cause = NULL;
        runs[i] = snapshot_load(arena, options->operands[i], own.from != NULL, &cause);
        if (!runs[i])
            mistakes_add(&mistakes, "%s", cause->message);
        else if (!runs[i]->complete)
            notice("%s is incomplete", runs[i]->path);
    }
    if (!mistakes_none(&mistakes, error) || !runs[0])
        return false;
    Changes changes;
    if (!(own.from ? compare_toolchains : compare_runs)(arena, runs[0], runs[1] ? runs[1] : runs[0],
                                                        &changes, error))
        return false;
    if (changes.counts[CHANGE_WORSE] > 0 || changes.counts[CHANGE_STOPS] > 0)
        *status = EXIT_SURPRISE;
    return deliver(arena, options, &changes, error);
}

const Command command_diff = {
    .name = "diff",
    .operands = "OLD NEW, or --from TOOLCHAIN --to TOOLCHAIN RUN [RUN]",
    .least = 1,
    .most = 2,
    .summary = "Show what changed between two runs, or between two toolchains",
    .options = "json out",
    .own_options = own_options,
    .check = check,
    .run = diff,
};

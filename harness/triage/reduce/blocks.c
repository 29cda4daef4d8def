/* Works backwards, and goes into a block only when the block itself must stay. Uses mostly come
 * after definitions, so by the time it reaches a function, its callers have lost all they can. That
 * takes a few tries where cutting a file into halves takes hundreds. The nesting is only a guess
 * from the text: a wrong guess costs tries, and no more. */
#include "triage/reduce/blocks.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "triage/reduce/modules.h"
#include "triage/reduce/prune.h"
#include "triage/reduce/shrink.h"
#include "triage/reduce/sources.h"

/* In Fortran the least that can go is often a block's first line, its one statement and its end. */
enum { WIDEST = 3 };

/* Fortran's directives look like comments, but have a dollar sign. */
#define C_IDLE "^\\s*(//.*|/\\*.*\\*/\\s*)?\\z"
#define C_COMPLETE "(^\\s*#.*(?<!\\\\)|[;}]\\s*(//.*|/\\*.*\\*/\\s*)?)\\z"
#define FORTRAN_IDLE "^\\s*(![^$]*)?\\z"
#define FORTRAN_CLOSES                                                                             \
    "(?i)^\\s*end\\s*(do|if|select|associate|block|type|interface|function|subroutine|"            \
    "(sub)?module|program|\\z)"
#define FORTRAN_OPENS                                                                              \
    "(?i)^\\s*(\\w+\\s*:\\s*)?(do\\b|if\\b.*\\bthen\\s*\\z|select\\b|associate\\b|block\\s*\\z|"   \
    "type\\b(?!\\s*(\\(|is\\b))|(abstract\\s+)?interface\\b|(sub)?module\\b(?!\\s+procedure)|"     \
    "program\\b|[^!'\"]*\\b(function|subroutine)\\s+\\w)"

typedef struct {
    const char *text;
    int nesting;   /* blocks that it opens, less those that it closes */
    bool complete; /* a statement can end with it */
    bool dropped;
} Line;

typedef struct {
    Oracle *oracle;
    TreeFile *file;
    Line *lines;
    guint count;
} SourceLines;

/* A line that does nothing starts out as dropped. */
static Line read_line(const char *text, Language language)
{
    Line line = {.text = text};
    if (language == LANGUAGE_FORTRAN) {
        line.dropped = text_matches(FORTRAN_IDLE, text);
        line.nesting = text_matches(FORTRAN_CLOSES, text) ? -1 : text_matches(FORTRAN_OPENS, text);
        line.complete = !line.dropped && !text_matches("&\\s*\\z", text);
        return line;
    }
    for (const char *at = text; *at; at++)
        line.nesting += (*at == '{') - (*at == '}');
    line.dropped = text_matches(C_IDLE, text);
    line.complete = !line.dropped && text_matches(C_COMPLETE, text);
    return line;
}

/* Whether the end of one block and the start of a later one are dropped, and the rest of both kept.
 * That puts the second loop under the first one's directive, which a compiler may wrongly accept.
 */
static bool joins_blocks(const SourceLines *source)
{
    g_autofree guint *open = g_new(guint, source->count + 1);
    guint depth = 0;
    guint first_lost_end = G_MAXUINT;
    for (guint i = 0; i < source->count; i++) {
        const Line *line = &source->lines[i];
        if (line->nesting > 0)
            open[depth++] = i;
        if (line->nesting >= 0 || depth == 0)
            continue;
        guint start = open[--depth];
        if (line->dropped && !source->lines[start].dropped)
            first_lost_end = MIN(first_lost_end, i);
        if (!line->dropped && source->lines[start].dropped && start > first_lost_end)
            return true;
    }
    return false;
}

static bool holds(void *context)
{
    SourceLines *source = context;
    if (oracle_must_stop(source->oracle) ||
        (sources_language(source->file) == LANGUAGE_FORTRAN && joins_blocks(source)))
        return false;
    g_autoptr(GString) text = g_string_new("");
    for (guint i = 0; i < source->count; i++)
        if (!source->lines[i].dropped)
            g_string_append_printf(text, "%s\n", source->lines[i].text);
    TreeFile before = *source->file;
    source->file->bytes = text->str;
    source->file->length = text->len;
    if (!oracle_holds(source->oracle)) {
        *source->file = before;
        return false;
    }
    source->file->bytes = arena_text(source->oracle->arena, text->str);
    oracle_keep(source->oracle);
    return true;
}

static bool try_without(SourceLines *source, guint start, guint end)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (Line *line = source->lines + start; line < source->lines + end; line++) {
        if (!line->dropped)
            list_add(changed, line);
        line->dropped = true;
    }
    bool gone = changed->len == 0 || holds(source);
    FOR_EACH (Line, line, changed)
        line->dropped = gone;
    return gone;
}

/* Where each statement or block from START to END starts, and then END. */
static GArray *find_units(const SourceLines *source, guint start, guint end)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_val(starts, start);
    int depth = 0;
    for (guint next = start + 1; next <= end; next++) {
        const Line *line = &source->lines[next - 1];
        depth = MAX(depth + line->nesting, 0);
        if ((depth == 0 && line->complete) || next == end)
            g_array_append_val(starts, next);
    }
    return starts;
}

/* Removes twice as many units after each success, and half as many after each failure. */
static void cut(SourceLines *source, guint start, guint end)
{
    g_autoptr(GArray) units = find_units(source, start, end);
    const guint *starts = (const guint *)(void *)units->data;
    for (guint left = units->len - 1, width = 1; left > 0 && !oracle_must_stop(source->oracle);) {
        width = MIN(width, left);
        if (try_without(source, starts[left - width], starts[left])) {
            left -= width;
            width *= 2;
        } else if (width > 1) {
            width /= 2;
        } else {
            guint opening = starts[--left];
            while (opening < starts[left + 1] && source->lines[opening].nesting <= 0)
                opening++;
            if (opening + 2 < starts[left + 1])
                cut(source, opening + 1, starts[left + 1] - 1);
        }
    }
}

static void shrink_file(Oracle *oracle, TreeFile *file, bool line_by_line)
{
    g_autofree char *text = g_strchomp(g_strdup(file->bytes));
    g_auto(GStrv) texts = g_strsplit(text, "\n", -1);
    guint count = g_strv_length(texts);
    g_autofree Line *lines = g_new0(Line, count + 1);
    g_autoptr(GPtrArray) switches = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        lines[i] = read_line(texts[i], sources_language(file));
        list_add(switches, &lines[i].dropped);
    }
    SourceLines source = {oracle, file, lines, count};
    if (!holds(&source))
        FOR_EACH (bool, dropped, switches)
            *dropped = false;
    if (line_by_line)
        shrink(switches, WIDEST, holds, &source);
    else
        cut(&source, 0, count);
}

/* Those with a main program, or else the others: sources from the last, and then headers. */
static void shrink_files(Oracle *oracle, bool mains, bool line_by_line)
{
    const GPtrArray *files = oracle->editable->files;
    for (guint i = 2 * files->len; i > 0; i--) {
        TreeFile *file = files->pdata[(i - 1) % files->len];
        Language language = sources_language(file);
        bool is_header = language_of_source(file->path) == LANGUAGE_NONE;
        if (sources_defines_main(file) == mains && is_header == (i <= files->len) &&
            (language == LANGUAGE_FORTRAN || (language == LANGUAGE_C && !line_by_line)))
            shrink_file(oracle, file, line_by_line);
    }
}

/* What one file loses may free something in another, or further down in itself. The main program
 * comes first: once it calls little, whole files can go, and each later try builds fewer. */
static void shrink_rounds(Oracle *oracle, bool line_by_line)
{
    for (guint before = G_MAXUINT; oracle_lines(oracle) < before;) {
        before = oracle_lines(oracle);
        shrink_files(oracle, true, line_by_line);
        prune_files(oracle);
        shrink_files(oracle, false, line_by_line);
    }
}

void blocks_shrink(Oracle *oracle)
{
    shrink_rounds(oracle, false);
    modules_merge(oracle);
    prune_empty_files(oracle);
    shrink_rounds(oracle, true);
}

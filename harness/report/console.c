#include "report/console.h"

#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/list.h"
#include "base/secrets.h"
#include "base/text.h"

enum {
    PIPED_WIDTH = 160,
    TERMINAL_REFRESH_MS = 100,
    PIPED_REFRESH_MS = 30000,
    PIPED_MOST_MS = 300000
};

#define BOLD "1"

static const char *const verdict_styles[VERDICT_COUNT] = {
    [VERDICT_PASS] = "32",     [VERDICT_KNOWN] = "36",       [VERDICT_NO_DEVICE] = "0",
    [VERDICT_SKIP] = "2",      [VERDICT_FAIL] = "1;31",      [VERDICT_CHANGED] = "1;31",
    [VERDICT_FIXED] = "1;33",  [VERDICT_FLAKY] = "1;33",     [VERDICT_ERROR] = "1;35",
    [VERDICT_EMULATED] = "34", [VERDICT_UNCONFIRMED] = "33",
};

static bool is_terminal(int file)
{
    return isatty(file) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void console_print(const char *format, ...)
{
    FORMATTED(text, format);
    g_autofree char *clean = text_clean(text, strlen(text));
    g_autofree char *masked = secrets_mask_printed(clean);
    fputs(masked, stdout);
}

static void mask_strings(json_t *value)
{
    if (json_is_string(value)) {
        g_autofree char *masked = secrets_mask_printed(json_string_value(value));
        if (json_string_set(value, masked) != 0)
            json_string_set(value, SECRET_MASK);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        mask_strings(json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        mask_strings(json_object_iter_value(at));
}

void console_json(const json_t *document)
{
    g_autoptr(json_t) copy = json_deep_copy(document);
    mask_strings(copy);
    g_autofree char *text = json_pretty(copy);
    fputs(text, stdout);
}

static bool uses_colour(void)
{
    const char *refusal = g_getenv("NO_COLOR");
    return is_terminal(STDOUT_FILENO) && !(refusal && *refusal);
}

static const char *style_of_verdict(const char *name)
{
    int verdict = strings_index(verdict_names, name);
    return verdict < 0 ? NULL : verdict_styles[verdict];
}

void console_document(const Document *document)
{
    g_autoptr(GString) text =
        document_render_styled(document, uses_colour() ? style_of_verdict : NULL);
    g_autofree char *masked = secrets_mask_printed(text->str);
    fputs(masked, stdout);
}

static void print_styled(const char *style, const char *text)
{
    bool in_colour = uses_colour();
    if (in_colour)
        printf("\033[%sm", style);
    console_print("%s", text);
    if (in_colour)
        fputs("\033[0m", stdout);
}

void console_heading(const char *text)
{
    putchar('\n');
    print_styled(BOLD, text);
    putchar('\n');
}

void console_verdict(Verdict verdict, const char *text)
{
    print_styled(verdict_styles[verdict], text);
}

void console_judgement(Arena *arena, const Report *report, const Judgement *judgement)
{
    console_verdict(judgement->verdict,
                    digest_state(arena, judgement->verdict, judgement->outcome.emulated));
    console_print("  %s\n    %s\n", digest_cell_name(arena, report, judgement->cell),
                  judgement->reason);
    const GPtrArray *details = digest_details(arena, judgement);
    FOR_EACH (const Detail, detail, details) {
        g_auto(GStrv) lines = g_strsplit(detail->text, "\n", -1);
        FOR_STRINGS (line, lines)
            console_print("    %-10s%s\n", line == lines[0] ? detail->label : "", line);
    }
}

guint console_width(void)
{
    struct winsize size;
    bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : PIPED_WIDTH;
}

void console_progress(guint settled, guint total, const Step *latest)
{
    static gint64 first_shown_at, shown_at;
    bool in_place = is_terminal(STDERR_FILENO);
    gint64 now = g_get_monotonic_time() / 1000;
    if (!latest) {
        fputs(in_place ? "\r\033[K" : "", stderr);
        return;
    }
    /* In a log no line is overwritten, so the interval grows. */
    gint64 pause = CLAMP(shown_at - first_shown_at, PIPED_REFRESH_MS, PIPED_MOST_MS);
    if (shown_at && now - shown_at < (in_place ? TERMINAL_REFRESH_MS : pause))
        return;
    first_shown_at = shown_at ? first_shown_at : now;
    shown_at = now;
    fprintf(stderr, "%s[%u/%u steps] %s%s", in_place ? "\r" : "", settled, total,
            step_kind_names[latest->kind], in_place ? "\033[K" : "\n");
}

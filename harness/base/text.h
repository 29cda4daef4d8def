/* Cleaning, shortening, quoting and matching text. */
#pragma once

#include "base/arena.h"

/* Declares NAME as the text made from FORMAT and the arguments after it. */
#define FORMATTED(name, format)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *name = g_strdup_vprintf(format, arguments);                                   \
    va_end(arguments)

/* The one way from a child's bytes to text: valid UTF-8 that XML allows, with LF line ends and no
 * terminal escapes or other control characters but tab. */
char *text_clean(const char *bytes, size_t length);

/* Takes terminal escapes out of BYTES, far faster than text_clean. Returns the new length. */
size_t text_strip_escapes(char *bytes, size_t length);

/* The last COUNT lines of TEXT that are not blank, each cut to a readable width. */
char *text_last_lines(const char *text, guint count);

/* TEXT with each run of white space as one space, and none at the ends. */
char *text_one_line(const char *text);

/* TEXT on one line, with nothing in it that Markdown or HTML would act on. */
char *text_for_markdown(const char *text);

/* The whole lines of BYTES that hold the part from START to END, cleaned. */
char *text_line_around(const char *bytes, size_t length, size_t start, size_t end);

/* TEXT, cut to WIDTH characters with "..." where it is longer. */
char *text_shorten(const char *text, long width);

/* "; did you mean 'x'?" for the nearest of NAMES, or for those that begin with MISTYPED. If none is
 * near, it lists them. */
char *text_suggest(const char *mistyped, const GPtrArray *names);

/* WORD, or ARGV, as a shell would need it. */
char *text_quote(const char *word);
char *text_command(Strings argv);

/* "s" unless COUNT is 1. */
const char *text_plural(guint count);

/* A letter, a digit or an underscore. */
bool text_is_word_character(char character);

/* Whether PATTERN, one of our own, matches somewhere in the bytes of TEXT. */
bool text_matches(const char *pattern, const char *text);

/* A pattern for bytes, in which ^ and $ stand at each line, with bounded backtracking. */
GRegex *text_pattern(const char *pattern, GError **error);

/* A JIT-compiled copy of such a pattern: slower to make, and faster on many lines. */
GRegex *text_pattern_optimised(const GRegex *pattern);

/* The text from which text_pattern made PATTERN. */
const char *text_pattern_source(const GRegex *pattern);

/* What PATTERN's first group holds in TEXT (the whole match if it has none), or NULL. */
char *text_extract(const GRegex *pattern, const char *text);

#include "device/checks/host/sources.h"

#include <ctype.h>
#include <fcntl.h>
#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "device/base/words.h"
#include "device/checks/host/symbols.h"

/* A compiler may give a call the line of the directive's end, or of the loop below it. */
enum { LINES_BACK = 12 };

/* The names come from the program, so a pipe or a terminal, which has no end, is not read. */
static FILE *open_source(Place place, const char *build_folder)
{
    char path[PATH_MAX];
    if (!place.file || !place.line)
        return NULL;
    const char *folder = place.folder && *place.file != '/' ? place.folder : "";
    const char *top = build_folder && *folder != '/' && *place.file != '/' ? build_folder : "";
    snprintf(path, sizeof path, "%s%s%s%s%s", top, *top ? "/" : "", folder, *folder ? "/" : "",
             place.file);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return NULL;
    bool has_end = lseek(file, 0, SEEK_END) > 0 && lseek(file, 0, SEEK_SET) == 0;
    FILE *source = has_end ? fdopen(file, "r") : NULL;
    if (!source)
        close(file);
    return source;
}

/* Adds a LINE with single spaces, and with nothing that a terminal would obey. */
static void append(Quotation *quotation, const char *line)
{
    char *start = quotation->text;
    char *end = start + strlen(start);
    for (bool has_gap = true; *line && end < start + sizeof quotation->text - 2; line++) {
        if ((unsigned char)*line <= ' ' || *line == 0x7f) {
            has_gap = true;
            continue;
        }
        if (has_gap && end > start)
            *end++ = ' ';
        *end++ = *line;
        has_gap = false;
    }
    *end = '\0';
}

Quotation quote_line(Place place, const void *code)
{
    Quotation quotation = {place, ""};
    FILE *file = open_source(place, place.file && code ? host_line(code).build_folder : NULL);
    char *line = NULL;
    size_t room = 0;
    for (uint32_t number = 1; file && getline(&line, &room, file) > 0; number++) {
        if (number == place.line) {
            append(&quotation, line);
            break;
        }
    }
    free(line);
    if (file)
        fclose(file);
    return quotation;
}

bool is_plain_statement(Place place, const void *code)
{
    enum { LINES_ABOVE = 3 };
    Quotation own = quote_line(place, code);
    bool is_plain = *own.text && !strchr("#!", *own.text) && !starts_with(own.text, "for (") &&
                    !starts_with(own.text, "for(") &&
                    strncasecmp(own.text, "do ", strlen("do ")) != 0;
    for (int i = 0; is_plain && i <= LINES_ABOVE && place.line; i++, place.line--)
        is_plain = !strcasestr(quote_line(place, code).text, "atomic");
    return is_plain;
}

/* What follows the mark of a directive in LINE, or NULL if it has none. */
static const char *after_sentinel(const char *line)
{
    static const char *const sentinels[] = {"#pragma omp", "#pragma acc", "!$omp", "!$acc",
                                            "c$omp",       "c$acc",       "*$omp", "*$acc"};
    line += strspn(line, " \t");
    for (size_t i = 0; i < COUNT(sentinels); i++) {
        if (strncasecmp(line, sentinels[i], strlen(sentinels[i])) == 0)
            return line + strlen(sentinels[i]);
    }
    return NULL;
}

bool is_directive_line(const char *text)
{
    return after_sentinel(text) && !strcasestr(text, "atomic");
}

/* Takes away the mark that says that a directive goes on. Returns false if it has none. */
static bool goes_on(Quotation *quotation)
{
    char *end = quotation->text + strlen(quotation->text);
    if (end == quotation->text || (end[-1] != '\\' && end[-1] != '&'))
        return false;
    end[end - quotation->text > 1 && end[-2] == ' ' ? -2 : -1] = '\0';
    return true;
}

/* Reads the last directive that begins at line LAST or before. */
static void read_directive(Quotation *quotation, FILE *file, uint32_t last)
{
    char *line = NULL;
    size_t room = 0;
    bool is_open = false;
    for (uint32_t number = 1; getline(&line, &room, file) > 0; number++) {
        const char *rest = after_sentinel(line);
        /* Fortran's fixed form marks the line that continues, in its sixth column. */
        is_open |= rest && *quotation->text && !strchr(" \t", *rest);
        if (is_open) {
            append(quotation, rest ? rest + (*rest != '\0') : line);
        } else if (number > last) {
            break;
        } else if (rest && number + LINES_BACK > last) {
            *quotation->text = '\0';
            quotation->place.line = number;
            append(quotation, line);
        }
        is_open = goes_on(quotation);
    }
    free(line);
}

typedef struct {
    const void *code;
    uint32_t line;
    uint32_t kernel_line;
    char file[];
} Location;

static void *locations;

static int by_code(const void *one, const void *other)
{
    uintptr_t a = (uintptr_t)((const Location *)one)->code;
    uintptr_t b = (uintptr_t)((const Location *)other)->code;
    return (a > b) - (a < b);
}

void note_location(const void *code, const char *location)
{
    if (tfind(&(Location){.code = code}, &locations, by_code) || *location != ';')
        return;
    size_t length = strcspn(++location, ";");
    const char *line = location[length] ? strchr(location + length + 1, ';') : NULL;
    Location *own = allocate(sizeof *own + length + 1);
    *own = (Location){code, .line = line ? strtoul(line + 1, NULL, 10) : 0};
    memcpy(own->file, location, length);
    tsearch(own, &locations, by_code);
}

void note_kernel_name(const void *code, const char *name)
{
    Location **given = tfind(&(Location){.code = code}, &locations, by_code);
    for (const char *mark = name; given && (mark = strstr(mark, "_l")); mark++) {
        if (isdigit((unsigned char)mark[2]))
            (*given)->kernel_line = strtoul(mark + 2, NULL, 10);
    }
}

Quotation quote_directive(const void *code)
{
    SourceLine line = host_line(code);
    Location **given = tfind(&(Location){.code = code}, &locations, by_code);
    uint32_t number = !given ? 0 : (*given)->kernel_line ? (*given)->kernel_line : (*given)->line;
    /* flang has the name of its module where clang has that of the file. */
    if (given && (*given)->line && strcmp((*given)->file, "FIRModule") != 0)
        line = (SourceLine){NULL, (*given)->file, .build_folder = line.build_folder};
    if (number && line.file)
        line.line = number;
    Quotation quotation = {{NULL, line.folder, line.file, line.line}, ""};
    FILE *file = open_source(quotation.place, line.build_folder);
    if (file) {
        read_directive(&quotation, file, line.line);
        fclose(file);
    }
    return quotation;
}

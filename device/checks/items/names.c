#include "device/checks/items/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "device/base/words.h"
#include "device/checks/host/sources.h"
#include "device/checks/host/symbols.h"

enum { MOST_CANDIDATES = 32, MOST_LISTED = 4, NO_TYPE = -1 };

typedef struct {
    const char *start;
    int length;
} Span;

typedef struct {
    Span items[MOST_CANDIDATES];
    int count;
} Candidates;

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static Span name_at(const char *text)
{
    Span name = {text, 0};
    while (is_name_character(text[name.length]))
        name.length++;
    return name;
}

/* The MapType that a clause or a modifier of that NAME gives. */
static int type_named(Span name)
{
    static const char *const words[] = {[MAP_ALLOC] = " alloc create pcreate present_or_create ",
                                        [MAP_TO] = " to copyin pcopyin present_or_copyin ",
                                        [MAP_FROM] = " from copyout pcopyout present_or_copyout ",
                                        [MAP_TOFROM] =
                                            " tofrom map copy pcopy present_or_copy reduction ",
                                        [MAP_PRIVATE] = " firstprivate "};
    char lower[32] = "";
    for (int i = 0; i < name.length && i < (int)sizeof lower - 1; i++)
        lower[i] = (char)tolower((unsigned char)name.start[i]);
    for (size_t type = 0; name.length && type < COUNT(words); type++) {
        if (is_among(words[type], lower, strlen(lower)))
            return (int)type;
    }
    return NO_TYPE;
}

/* The next comma, colon or closing parenthesis that no bracket encloses, or the end. */
static const char *next_mark(const char *text)
{
    for (int depth = 0; *text && (depth || !strchr(",:)", *text)); text++)
        depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
    return text;
}

/* Reads the list of a clause that gives that TYPE unless it has a modifier. Returns its end. */
static const char *read_clause(const char *text, int type, int wanted, Candidates *candidates)
{
    Candidates listed = {0};
    for (const char *mark = ","; *mark == ',' || *mark == ':'; text = mark + (*mark != '\0')) {
        text += strspn(text, " ");
        mark = next_mark(text);
        Span entry = {text, (int)(mark - text)};
        while (entry.length && text[entry.length - 1] == ' ')
            entry.length--;
        if (*mark == ':') {
            type = type != NO_TYPE && type_named(entry) != NO_TYPE ? type_named(entry) : type;
            listed.count = 0;
        } else if (listed.count < MOST_CANDIDATES) {
            listed.items[listed.count++] = entry;
        }
    }
    for (int i = 0; type == wanted && i < listed.count && candidates->count < MOST_CANDIDATES; i++)
        candidates->items[candidates->count++] = listed.items[i];
    return text;
}

static Candidates candidates_in(const char *directive, MapType wanted)
{
    Candidates candidates = {0};
    for (const char *text = directive; *text;) {
        Span name = name_at(text);
        text += name.length ? name.length + strspn(text + name.length, " ") : 1;
        if (name.length && *text == '(')
            text = read_clause(text + 1, type_named(name), (int)wanted, &candidates);
    }
    return candidates;
}

/* The variable or the last component that an entry such as "g->cells[0:n]" names. */
static Span last_name(Span entry)
{
    Span name = name_at(entry.start);
    int depth = 0;
    for (const char *at = entry.start; at < entry.start + entry.length; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        name = !depth && strchr(".%>", *at) ? name_at(at + 1) : name;
    }
    return name;
}

static bool mentions(const char *line, Span name)
{
    for (Span word; *line; line += word.length ? word.length : 1) {
        word = name_at(line);
        if (word.length == name.length && strncasecmp(line, name.start, name.length) == 0)
            return true;
    }
    return false;
}

static int maps_like(const Item *item)
{
    const Construct *construct = item->construct;
    int count = 0;
    for (const Map *map = construct->maps; map < construct->maps + construct->count; map++)
        count += map->type == item->map.type && !map->is_implicit &&
                 (!has_openacc || !may_be_scalar(construct, map) ||
                  may_be_scalar(construct, &item->map));
    return count;
}

/* The clauses name it for certain only if it is the one map of its type. */
static ItemName name_by_clauses(const Item *item, const char *line)
{
    ItemName name = {.text = ""};
    Quotation directive = quote_directive(item->construct->directive);
    Candidates all = item->map.is_implicit || item->construct->kind == CONSTRUCT_ROUTINE
                         ? (Candidates){0}
                         : candidates_in(directive.text, item->map.type);
    if (all.count == 1 && maps_like(item) == 1) {
        snprintf(name.text, sizeof name.text, "%.*s", all.items[0].length, all.items[0].start);
        return name;
    }
    Candidates used = {0};
    for (int i = 0; i < all.count; i++) {
        if (mentions(line, last_name(all.items[i])))
            used.items[used.count++] = all.items[i];
    }
    const Candidates *listed = used.count || all.count != maps_like(item) ? &used : &all;
    name.has_size = !listed->count || listed->count > MOST_LISTED;
    int length = snprintf(name.text, sizeof name.text, "%s of %lu bytes",
                          item->construct->kind == CONSTRUCT_ROUTINE ? "an allocation" : "an item",
                          item->size);
    length = name.has_size ? length : (int)strlen("an item");
    for (int i = 0; !name.has_size && i < listed->count; i++) {
        int shown = listed->items[i].length < 50 ? listed->items[i].length : 50;
        length += snprintf(name.text + length, sizeof name.text - length, "%s%.*s%s",
                           i ? " or " : " (probably ", shown, listed->items[i].start,
                           i == listed->count - 1 ? ")" : "");
    }
    return name;
}

static bool has_extension(Span field)
{
    return memchr(field.start, '.', field.length);
}

/* clang writes ";NAME;FILE;", and flang ";FILE;NAME;". The members of a struct have one map, which
 * is called "unknown". */
static Span llvm_name(const Map *map)
{
    if (!map->name || *map->name != ';')
        return (Span){"", 0};
    Span first = {map->name + 1, (int)strcspn(map->name + 1, ";")};
    Span second = {first.start + first.length + (first.start[first.length] == ';'), 0};
    second.length = (int)strcspn(second.start, ";");
    Span name = has_extension(first) && !has_extension(second) ? second : first;
    return starts_with(name.start, "unknown;") ? (Span){"", 0} : name;
}

ItemName item_name(const Item *item, const char *line)
{
    ItemName name = {.text = ""};
    Span given = llvm_name(&item->map);
    VariableName variable = {""};
    if (item->kind == ITEM_VARIABLE || (item->kind == ITEM_STATIC && !strchr(item->symbol, ' ')))
        variable = source_name(item->symbol);
    else if (item->construct && item->map.host && !given.length)
        variable = host_variable_at(item->construct->directive, item->map.host);
    if (given.length || *variable.text)
        snprintf(name.text, sizeof name.text, "%.*s%s", given.length, given.start, variable.text);
    else if (item->construct)
        name = name_by_clauses(item, line);
    else
        snprintf(name.text, sizeof name.text, "%s",
                 item->kind == ITEM_STATIC ? "a static variable" : "a shared variable");
    return name;
}

/* The variable that LINE assigns to, or whose element it assigns to. */
static Span assigned_in(const char *line)
{
    Span name = {line, 0};
    int depth = 0;
    for (const char *at = line; *at; at++) {
        bool starts_name = is_name_character(*at) && (at == line || !is_name_character(at[-1]));
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        name = !depth && starts_name ? name_at(at) : name;
        if (!depth && (*at == '=' || starts_with(at, "++") || starts_with(at, "--")))
            return name;
    }
    return (Span){line, 0};
}

ItemName raced_name(const Item *item, const char *writing, const char *other, const char *directive)
{
    ItemName name = item_name(item, writing);
    Span assigned = assigned_in(writing);
    /* A compiler may give a store the line of another, which then names a mapped item. */
    bool is_unnamed = !is_users(item) && strchr(name.text, ' ');
    if (is_unnamed && assigned.length && mentions(other, assigned) &&
        !mentions(directive, assigned))
        snprintf(name.text + strlen(name.text), sizeof name.text - strlen(name.text),
                 " (probably %.*s)", assigned.length, assigned.start);
    return name;
}

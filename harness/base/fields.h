/* Reads a YAML map into a struct, as a table of fields describes it. */
#pragma once

#include <stddef.h>

#include "base/yaml.h"

/* A piece of text, and where it was written. */
typedef struct {
    const char *text;
    Location at;
} Word;

/* One entry of a map from names to words. */
typedef struct {
    const char *name;
    Location at;
    GPtrArray *words; /* Word */
} Binding;

/* Each type, and the member that it fills. A list is never left NULL. */
typedef enum {
    FIELD_TEXT,     /* const char * */
    FIELD_PROSE,    /* const char *, on one line */
    FIELD_WORD,     /* const Word * */
    FIELD_FLAG,     /* bool */
    FIELD_COUNT,    /* guint, from 0 */
    FIELD_SECONDS,  /* double, above 0 */
    FIELD_CHOICE,   /* an enum: the position among `choices` */
    FIELD_PATTERN,  /* const GRegex * */
    FIELD_RANGE,    /* VersionRange */
    FIELD_WORDS,    /* list of Word, from a list or from one string split as a shell would */
    FIELD_NAMES,    /* list of Word, from a list or from one string as it is */
    FIELD_PATTERNS, /* list of GRegex, from a list or from one string */
    FIELD_WORD_MAP, /* list of Binding, each value as FIELD_WORDS */
    FIELD_NAME_MAP, /* list of Binding, each value as FIELD_NAMES */
    FIELD_ENV,      /* list of Binding from variable names to one string each */
    FIELD_LIST,     /* list of YamlNode: a list's items */
    FIELD_MAP,      /* list of YamlNode: a map's values */
    FIELD_NODE,     /* const YamlNode * */
} FieldType;

/* A table ends with an entry that has no key. */
typedef struct {
    const char *key;
    size_t offset;
    Strings choices;
    FieldType type;
    bool required;
} Field;

/* FIELD(key, type, struct, member), then optionally `.required = true` or `.choices = names`. */
#define FIELD(name, kind, owner, ...) FIELD_WITH(name, kind, owner, __VA_ARGS__, )
#define FIELD_WITH(name, kind, owner, member, ...)                                                 \
    {                                                                                              \
        .key = (name), .type = (kind), .offset = offsetof(owner, member), __VA_ARGS__              \
    }

/* A key that MAP lacks leaves its member as it was. MAP may be NULL, for no keys at all.
 * WHAT names the map in errors: "a case". */
bool fields_read(Arena *arena, const YamlNode *map, const char *what, const Field *fields,
                 void *target, GError **error);

/* Read one node as FIELD_WORDS and FIELD_NAME_MAP do. */
GPtrArray *fields_words(Arena *arena, const YamlNode *node, GError **error);
GPtrArray *fields_name_map(Arena *arena, const YamlNode *node, GError **error);

/* Sets POSITION to where TEXT is among CHOICES, or says what WHAT may be. */
bool fields_choose(const char *text, Location at, const char *what, Strings choices, int *position,
                   GError **error);

/* Fails with "unknown WHAT 'NAME'" and the nearest of NAMES. */
bool fields_fail_unknown(GError **error, Location at, const char *what, const char *name,
                         const GPtrArray *names);

const Binding *bindings_find(const GPtrArray *bindings, const char *name);
bool words_contain(const GPtrArray *words, const char *text);

/* Whether TEXT matches one of GLOBS. */
bool words_match(const GPtrArray *globs, const char *text);

/* For a list of alternatives, in which an empty one allows anything. */
bool words_allow(const GPtrArray *words, const char *text);

Strings words_texts(Arena *arena, const GPtrArray *words);

/* YAML as a tree in which every value knows its file and line. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef enum { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct YamlNode {
    NodeKind kind;
    Location at;
    const char *text;           /* of a scalar */
    bool touches_comma;         /* an unquoted item in brackets, with no space after the comma */
    const struct YamlNode *key; /* of a map's value */
    GPtrArray *items;           /* a list's items, or a map's values in order */
    size_t weight;              /* nodes below here, with aliases written out */
} YamlNode;

/* Reads a file of one document. An empty one gives a null node. */
const YamlNode *yaml_load(Arena *arena, const char *path, GError **error);

/* The value at KEY; NULL if there is none, it is null, or MAP is no map. */
const YamlNode *yaml_get(const YamlNode *map, const char *key);
const char *yaml_get_text(const YamlNode *map, const char *key);

/* UPPER laid over LOWER: maps are merged key by key, and anything else replaces. */
const YamlNode *yaml_overlay(Arena *arena, const YamlNode *lower, const YamlNode *upper);

/* MAP without KEY. */
const YamlNode *yaml_without(Arena *arena, const YamlNode *map, const char *key);

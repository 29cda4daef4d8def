#include "triage/editable.h"

#include <string.h>

#include "base/files.h"
#include "base/list.h"
#include "base/yaml_writer.h"

static Section *new_section(Arena *arena)
{
    Section *section = ARENA_NEW(arena, Section);
    section->keys = arena_list(arena);
    return section;
}

EditableCase *editable_new(Arena *arena, const char *title)
{
    EditableCase *editable = ARENA_NEW(arena, EditableCase);
    *editable = (EditableCase){.head = new_section(arena),
                               .run = new_section(arena),
                               .build = arena_list(arena),
                               .files = arena_list(arena)};
    editable_set(arena, editable->head, "title", title);
    return editable;
}

Section *editable_add_entry(Arena *arena, EditableCase *editable)
{
    Section *entry = new_section(arena);
    list_add(editable->build, entry);
    return entry;
}

const CaseKey *editable_find_key(const Section *section, const char *key)
{
    FOR_EACH (const CaseKey, case_key, section->keys)
        if (g_str_equal(case_key->key, key))
            return case_key;
    return NULL;
}

CaseKey *editable_key(Arena *arena, Section *section, const char *key, Form form)
{
    CaseKey *case_key = (CaseKey *)editable_find_key(section, key);
    if (case_key)
        return case_key;
    case_key = ARENA_NEW(arena, CaseKey);
    *case_key = (CaseKey){key, form, arena_list(arena)};
    list_add(section->keys, case_key);
    return case_key;
}

Piece *editable_add_piece(Arena *arena, CaseKey *case_key, const char *text, Sides sides)
{
    Piece *piece = ARENA_NEW(arena, Piece);
    *piece = (Piece){arena_text(arena, text), sides, false};
    list_add(case_key->pieces, piece);
    return piece;
}

const char *editable_first_word(const Section *section, const char *key, Sides side)
{
    const CaseKey *case_key = editable_find_key(section, key);
    for (guint i = 0; case_key && i < case_key->pieces->len; i++) {
        const Piece *piece = case_key->pieces->pdata[i];
        if (!piece->dropped && (piece->sides & side))
            return piece->text;
    }
    return NULL;
}

bool editable_is_compiler_command(const CaseKey *case_key)
{
    const char *first =
        case_key->pieces->len > 0 ? ((const Piece *)case_key->pieces->pdata[0])->text : "";
    return g_str_equal(case_key->key, "command") && *first == '$' &&
           strings_index(compiler_variables, first + 1) >= 0;
}

static Section *copy_section(Arena *arena, const Section *section)
{
    Section *copy = new_section(arena);
    FOR_EACH (const CaseKey, case_key, section->keys) {
        CaseKey *added = editable_key(arena, copy, case_key->key, case_key->form);
        FOR_EACH (const Piece, piece, case_key->pieces)
            if (!piece->dropped)
                editable_add_piece(arena, added, piece->text, piece->sides);
    }
    return copy;
}

EditableCase *editable_copy(Arena *arena, const EditableCase *editable)
{
    EditableCase *copy = ARENA_NEW(arena, EditableCase);
    *copy = *editable;
    copy->head = copy_section(arena, editable->head);
    copy->run = copy_section(arena, editable->run);
    copy->build = arena_list(arena);
    FOR_EACH (const Section, entry, editable->build)
        if (!entry->dropped)
            list_add(copy->build, copy_section(arena, entry));
    copy->files = arena_list(arena);
    g_ptr_array_extend(copy->files, editable->files, NULL, NULL);
    return copy;
}

GPtrArray *editable_sections(Arena *arena, const EditableCase *editable)
{
    GPtrArray *sections = arena_list(arena);
    g_ptr_array_extend(sections, editable->build, NULL, NULL);
    list_add(sections, editable->run);
    return sections;
}

void editable_set(Arena *arena, Section *section, const char *key, const char *text)
{
    editable_add_piece(arena, editable_key(arena, section, key, FORM_ONE), text, SIDE_BOTH);
}

/* A stretch of words in which the two sides differ. */
typedef struct {
    const char *name;
    GPtrArray *words[SIDE_BOTH]; /* for each single side */
} Difference;

typedef struct {
    Arena *arena;
    Sides sides;
    GPtrArray *differences;
} CaseWriter;

/* Also adds its placeholder to WORDS. */
static Difference *add_difference(CaseWriter *writer, const char *key, GPtrArray *words)
{
    Arena *arena = writer->arena;
    g_autofree char *stem = g_ascii_strdown(key, -1);
    guint earlier = 0;
    FOR_EACH (const Difference, other, writer->differences)
        earlier += g_str_has_prefix(other->name, stem);
    Difference *difference = ARENA_NEW(arena, Difference);
    *difference = (Difference){earlier ? arena_printf(arena, "%s-%u", stem, earlier + 1)
                                       : arena_text(arena, stem),
                               {NULL, arena_list(arena), arena_list(arena)}};
    list_add(writer->differences, difference);
    list_add(words, arena_printf(arena, "${" EDITABLE_AXIS ".%s}", difference->name));
    return difference;
}

/* The words of those PIECES that start with PREFIX, without it. */
static GPtrArray *words_of(CaseWriter *writer, const char *key, const GPtrArray *pieces,
                           const char *prefix)
{
    GPtrArray *words = arena_list(writer->arena);
    Difference *open = NULL;
    FOR_EACH (const Piece, piece, pieces) {
        if (piece->dropped || !(piece->sides & writer->sides) ||
            !g_str_has_prefix(piece->text, prefix))
            continue;
        bool differs = writer->sides == SIDE_BOTH && piece->sides != SIDE_BOTH;
        if (differs && !open)
            open = add_difference(writer, key, words);
        open = differs ? open : NULL;
        list_add(open ? open->words[piece->sides] : words, piece->text + strlen(prefix));
    }
    return words;
}

/* OBJECT, or NULL if it is empty. */
static json_t *unless_empty(json_t *object)
{
    if (json_object_size(object) > 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *env_value(CaseWriter *writer, const CaseKey *case_key)
{
    Arena *arena = writer->arena;
    GPtrArray *seen = arena_list(arena);
    json_t *env = json_object();
    FOR_EACH (const Piece, piece, case_key->pieces) {
        const char *name = arena_printf(arena, "%.*s", (int)strcspn(piece->text, "="), piece->text);
        if (strings_contain(seen, name))
            continue;
        list_add(seen, name);
        const GPtrArray *words =
            words_of(writer, name, case_key->pieces, arena_printf(arena, "%s=", name));
        if (words->len > 0)
            json_set_text(env, name, words->pdata[words->len - 1]);
    }
    return unless_empty(env);
}

/* NULL if none of its pieces is left. */
static json_t *key_value(CaseWriter *writer, const CaseKey *case_key)
{
    if (case_key->form == FORM_ENV)
        return env_value(writer, case_key);
    const GPtrArray *words = words_of(writer, case_key->key, case_key->pieces, "");
    if (words->len == 0)
        return NULL;
    if (case_key->form == FORM_MAP)
        return json_loads(words->pdata[0], 0, NULL);
    return case_key->form == FORM_ONE ? json_text(words->pdata[0])
                                      : json_texts(arena_strings(writer->arena, words));
}

/* An object that belongs to the arena. */
static json_t *section_value(CaseWriter *writer, const Section *section)
{
    json_t *map = json_own(writer->arena, json_object());
    FOR_EACH (const CaseKey, case_key, section->keys) {
        json_t *value = section->dropped ? NULL : key_value(writer, case_key);
        if (value)
            json_object_set_new(map, case_key->key, value);
    }
    return map;
}

/* The axis's value for SIDE. REQUIRES may be NULL. */
static json_t *side_value(const CaseWriter *writer, Sides side, json_t *requires)
{
    json_t *fields = json_object();
    FOR_EACH (const Difference, difference, writer->differences)
        if (difference->words[side]->len > 0)
            json_object_set_new(fields, difference->name,
                                json_texts(arena_strings(writer->arena, difference->words[side])));
    if (requires)
        json_object_set(fields, "requires", requires);
    return fields;
}

/* The writer must have seen every section, and so all the differences. */
static void add_variants(const CaseWriter *writer, const EditableCase *editable, json_t *document)
{
    json_t *control = editable->requires[SIDE_CONTROL];
    json_t *failing = editable->requires[SIDE_FAILING];
    bool needs_differ = writer->differences->len > 0 && !json_equal(control, failing);
    json_t *common = writer->sides == SIDE_CONTROL ? control : failing;
    if (common && !needs_differ)
        json_object_set(document, "requires", common);
    if (writer->differences->len == 0)
        return;
    json_t *for_control = side_value(writer, SIDE_CONTROL, needs_differ ? control : NULL);
    json_t *for_failing = side_value(writer, SIDE_FAILING, needs_differ ? failing : NULL);
    json_object_set_new(document, "axes",
                        json_pack("{s{so so}}", EDITABLE_AXIS, "control", for_control,
                                  EDITABLE_FAILING, for_failing));
}

const char *editable_yaml(Arena *arena, const EditableCase *editable, Sides sides)
{
    CaseWriter writer = {arena, sides, arena_list(arena)};
    json_t *document = section_value(&writer, editable->head);
    g_autoptr(json_t) build = json_array();
    FOR_EACH (const Section, section, editable->build) {
        json_t *entry = section_value(&writer, section);
        if (json_object_size(entry) > 0)
            json_array_append(build, entry);
    }
    json_t *run = section_value(&writer, editable->run);

    add_variants(&writer, editable, document);
    if (json_array_size(build) > 0)
        json_object_set(document, "build", build);
    if (json_object_size(run) > 0)
        json_object_set(document, "run", run);
    return yaml_format(arena, document);
}

bool editable_write(Arena *arena, const EditableCase *editable, Sides sides, const char *folder,
                    GError **error)
{
    const char *yaml = editable_yaml(arena, editable, sides);
    return tree_write(editable->files, folder, error) &&
           files_write(arena_printf(arena, "%s/case.yaml", folder), yaml, strlen(yaml), error);
}

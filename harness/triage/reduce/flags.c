#include "triage/reduce/flags.h"

#include "base/list.h"
#include "triage/reduce/shrink.h"

/* A flag and its argument can go only together. */
enum { WIDEST = 2 };

static const char *const flag_keys[] = {"flags", "compile_flags", "link_flags", "env", NULL};
static const char *const part_keys[] = {"sources", "libraries", NULL};

/* What a compiler's own command line cannot do without: its start, its model and its output. */
static bool is_fixed(const CaseKey *case_key, const Piece *piece)
{
    guint position = 0;
    g_ptr_array_find(case_key->pieces, piece, &position);
    return position == 0 ||
           g_str_equal(((const Piece *)case_key->pieces->pdata[position - 1])->text, "-o") ||
           g_strv_contains((const char *[]){"-c", "-o", "$offload_flags", NULL}, piece->text);
}

static bool is_flag(const CaseKey *case_key, const Piece *piece)
{
    if (!editable_is_compiler_command(case_key))
        return strings_index(flag_keys, case_key->key) >= 0;
    return !is_fixed(case_key, piece) &&
           (*piece->text == '-' ||
            (*piece->text == '$' && g_str_has_suffix(piece->text, "_flags")));
}

static bool is_part(const CaseKey *case_key, const Piece *piece)
{
    if (!editable_is_compiler_command(case_key))
        return strings_index(part_keys, case_key->key) >= 0;
    return !is_fixed(case_key, piece) && !is_flag(case_key, piece);
}

static GPtrArray *find_pieces(Arena *arena, const EditableCase *editable,
                              bool (*wanted)(const CaseKey *case_key, const Piece *piece))
{
    GPtrArray *pieces = arena_list(arena);
    FOR_EACH (const Section, section, editable_sections(arena, editable))
        FOR_EACH (const CaseKey, case_key, section->keys)
            FOR_EACH (const Piece, piece, case_key->pieces)
                if (!section->dropped && !piece->dropped && wanted(case_key, piece))
                    list_add(pieces, piece);
    return pieces;
}

GPtrArray *flags_left(Arena *arena, const EditableCase *editable)
{
    GPtrArray *texts = arena_list(arena);
    FOR_EACH (const Piece, piece, find_pieces(arena, editable, is_flag))
        if ((piece->sides & SIDE_FAILING) && !strings_contain(texts, piece->text))
            list_add(texts, piece->text);
    return texts;
}

/* Whether CHANGED has a control that works. If so, it becomes the oracle's case. */
static bool is_control(Oracle *oracle, EditableCase *changed)
{
    EditableCase *before = oracle->editable;
    oracle->editable = changed;
    if (!oracle_add_criterion(oracle, CRITERION_CONTROL))
        oracle->editable = before;
    return oracle->editable == changed;
}

/* With NULL, without any flag. */
static bool works_without(Oracle *oracle, const char *flag)
{
    EditableCase *changed = editable_copy(oracle->arena, oracle->editable);
    FOR_EACH (Piece, piece, find_pieces(oracle->arena, changed, is_flag))
        if (!flag || g_str_equal(piece->text, flag))
            piece->sides = SIDE_FAILING;
    return is_control(oracle, changed);
}

static bool works_on_host(Oracle *oracle)
{
    Arena *arena = oracle->arena;
    const char *own = editable_yaml(arena, oracle->editable, SIDE_CONTROL);
    for (HostKind kind = 0; kind < HOST_NOT; kind++) {
        EditableCase *changed = hostbuild_case(arena, oracle->editable, &(HostBuild){.kind = kind});
        if (!g_str_equal(own, editable_yaml(arena, changed, SIDE_CONTROL)) &&
            is_control(oracle, changed))
            return true;
    }
    return false;
}

const char *flags_find_control(Oracle *oracle)
{
    /* It takes one try, where an application has dozens of flags. */
    if (works_on_host(oracle))
        return "offloading (its kernels run on the host)";
    const GPtrArray *flags = flags_left(oracle->arena, oracle->editable);
    FOR_EACH (const char, flag, flags)
        if (works_without(oracle, flag))
            return flag;
    return flags->len > 1 && works_without(oracle, NULL) ? "any of its flags" : NULL;
}

static bool holds(void *oracle)
{
    bool still = oracle_holds(oracle);
    if (still)
        oracle_keep(oracle);
    return still;
}

static GPtrArray *switches_of(Arena *arena, const GPtrArray *pieces)
{
    GPtrArray *switches = arena_list(arena);
    FOR_EACH (Piece, piece, pieces)
        list_add(switches, &piece->dropped);
    return switches;
}

typedef struct {
    Oracle *oracle;
    GPtrArray *pieces;
    GHashTable *first; /* text to the first Piece that has it, which the others follow */
} SharedFlags;

static void follow_first(const SharedFlags *shared)
{
    FOR_EACH (Piece, piece, shared->pieces)
        piece->dropped = ((const Piece *)g_hash_table_lookup(shared->first, piece->text))->dropped;
}

static bool holds_everywhere(void *context)
{
    const SharedFlags *shared = context;
    follow_first(shared);
    return holds(shared->oracle);
}

void flags_shrink_everywhere(Oracle *oracle)
{
    Arena *arena = oracle->arena;
    SharedFlags shared = {oracle, find_pieces(arena, oracle->editable, is_flag),
                          arena_table(arena)};
    GPtrArray *switches = arena_list(arena);
    FOR_EACH (Piece, piece, shared.pieces) {
        if (g_hash_table_contains(shared.first, piece->text))
            continue;
        g_hash_table_insert(shared.first, (char *)piece->text, piece);
        list_add(switches, &piece->dropped);
    }
    shrink(switches, WIDEST, holds_everywhere, &shared);
    follow_first(&shared);
}

void flags_shrink(Oracle *oracle)
{
    Arena *arena = oracle->arena;
    EditableCase *editable = oracle->editable;
    shrink(switches_of(arena, find_pieces(arena, editable, is_flag)), WIDEST, holds, oracle);

    GPtrArray *parts = arena_list(arena);
    FOR_EACH (Section, entry, editable->build)
        if (!editable_find_key(entry, "program"))
            list_add(parts, &entry->dropped);
    g_ptr_array_extend(parts, switches_of(arena, find_pieces(arena, editable, is_part)), NULL,
                       NULL);
    shrink(parts, 1, holds, oracle);
}

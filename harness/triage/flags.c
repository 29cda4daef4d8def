#include "triage/flags.h"

#include "base/list.h"
#include "triage/shrink.h"

/* A flag and its argument can go only together. */
enum { WIDEST = 2 };

static const char *const flag_keys[] = {"flags", "compile_flags", "link_flags", "env", NULL};
static const char *const part_keys[] = {"sources", "libraries", NULL};

static bool is_compiler_command(const Slot *slot)
{
    const char *first = slot->pieces->len > 0 ? ((const Piece *)slot->pieces->pdata[0])->text : "";
    return g_str_equal(slot->key, "command") && *first == '$' &&
           strings_index(compiler_variables, first + 1) >= 0;
}

/* Of a compiler's own command line, all but what says where its output goes. */
static bool is_flag(const Slot *slot, const Piece *piece)
{
    return strings_index(flag_keys, slot->key) >= 0 ||
           (is_compiler_command(slot) && *piece->text == '-' && !g_str_equal(piece->text, "-c") &&
            !g_str_equal(piece->text, "-o"));
}

static bool is_part(const Slot *slot, const Piece *piece G_GNUC_UNUSED)
{
    return strings_index(part_keys, slot->key) >= 0;
}

static GPtrArray *find_pieces(Arena *arena, const Sketch *sketch,
                              bool (*wanted)(const Slot *slot, const Piece *piece))
{
    GPtrArray *sections = arena_list(arena);
    g_ptr_array_extend(sections, sketch->build, NULL, NULL);
    list_add(sections, sketch->run);
    GPtrArray *pieces = arena_list(arena);
    FOR_EACH (const Section, section, sections)
        FOR_EACH (const Slot, slot, section->slots)
            FOR_EACH (const Piece, piece, slot->pieces)
                if (!section->dropped && !piece->dropped && !piece->for_tries &&
                    wanted(slot, piece))
                    list_add(pieces, piece);
    return pieces;
}

GPtrArray *flags_left(Arena *arena, const Sketch *sketch)
{
    GPtrArray *texts = arena_list(arena);
    FOR_EACH (const Piece, piece, find_pieces(arena, sketch, is_flag))
        if (piece->sides & SIDE_FAILING)
            list_add(texts, piece->text);
    return texts;
}

static bool works_without(Oracle *oracle, Piece *const *pieces, guint count)
{
    for (guint i = 0; i < count; i++)
        pieces[i]->sides = SIDE_FAILING;
    if (!oracle_must_stop(oracle) && oracle_calibrate(oracle))
        return true;
    for (guint i = 0; i < count; i++)
        pieces[i]->sides = SIDE_BOTH;
    return false;
}

const char *flags_find_control(Oracle *oracle)
{
    Arena *arena = oracle->arena;
    const GPtrArray *found = find_pieces(arena, oracle->sketch, is_flag);
    Piece *const *pieces = (Piece *const *)found->pdata;
    for (guint i = 0; i < found->len; i++)
        if (works_without(oracle, pieces + i, 1))
            return pieces[i]->text;
    if (found->len > 1 && works_without(oracle, pieces, found->len))
        return "all flags";

    Slot *model = sketch_slot(arena, oracle->sketch->head, "model", FORM_ONE);
    Piece *own = model->pieces->pdata[0];
    Piece *none = sketch_add_piece(arena, model, model_names[MODEL_NONE], SIDE_CONTROL);
    none->dropped = g_str_equal(own->text, none->text) || !works_without(oracle, &own, 1);
    return none->dropped ? NULL : "the offloading";
}

void flags_guard_validity(Oracle *oracle)
{
    static const char *const warnings[] = {"-Wreturn-type", "-Wuninitialized", NULL};
    Arena *arena = oracle->arena;
    const Outcome *failing =
        oracle_must_stop(oracle) ? NULL : oracle_observe(arena, oracle, DUTY_FAIL, NULL);
    oracle->counts_warnings = failing != NULL;
    oracle->failing_warnings = failing ? failing->warnings : 0;
    if (!oracle->has_control || !failing)
        return;
    GPtrArray *added = arena_list(arena);
    FOR_EACH (Section, entry, oracle->sketch->build) {
        FOR_STRINGS (warning, sketch_find_slot(entry, "sources") ? warnings : NULL) {
            Piece *piece =
                sketch_add_piece(arena, sketch_slot(arena, entry, "compile_flags", FORM_LIST),
                                 warning, SIDE_CONTROL);
            piece->for_tries = true;
            list_add(added, piece);
        }
    }
    if (oracle_calibrate(oracle))
        return;
    FOR_EACH (Piece, piece, added)
        piece->dropped = true;
    oracle_calibrate(oracle);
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

void flags_shrink(Oracle *oracle)
{
    Arena *arena = oracle->arena;
    Sketch *sketch = oracle->sketch;
    shrink(switches_of(arena, find_pieces(arena, sketch, is_flag)), WIDEST, holds, oracle);

    GPtrArray *parts = arena_list(arena);
    FOR_EACH (Section, entry, sketch->build)
        if (sketch_find_slot(entry, "library"))
            list_add(parts, &entry->dropped);
    g_ptr_array_extend(parts, switches_of(arena, find_pieces(arena, sketch, is_part)), NULL, NULL);
    shrink(parts, 1, holds, oracle);

    /* Unless a script or a build system finds them by itself. */
    GPtrArray *all = sketch->files;
    sketch->files = tree_named_by(arena, all, sketch_yaml(arena, sketch, SIDE_BOTH));
    if (sketch->files->len == all->len || !holds(oracle))
        sketch->files = all;
}

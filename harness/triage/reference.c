#include "triage/reference.h"

#include "base/list.h"

/* The caller owns the result, which is NULL if there are none. */
static json_t *conventions_of(const EditableCase *editable)
{
    const char *text = editable_first_word(editable->run, "conventions", SIDE_BOTH);
    return text ? json_loads(text, 0, NULL) : NULL;
}

static const char *text_of(Arena *arena, const json_t *conventions)
{
    return arena_own(arena, g_strchomp(json_line(conventions)), g_free);
}

bool reference_is_wanted(const EditableCase *editable)
{
    g_autoptr(json_t) conventions = conventions_of(editable);
    return json_object_get(conventions, HOST_OUTPUT_KEY) != NULL;
}

void reference_set(Arena *arena, EditableCase *editable, const char *conventions)
{
    CaseKey *case_key = editable_key(arena, editable->run, "conventions", FORM_MAP);
    if (case_key->pieces->len == 0)
        editable_add_piece(arena, case_key, conventions, SIDE_BOTH);
    ((Piece *)case_key->pieces->pdata[0])->text = conventions;
}

EditableCase *reference_case(Arena *arena, const EditableCase *editable, HostKind kind)
{
    EditableCase *failing = editable_copy(arena, editable);
    GPtrArray *sections = editable_sections(arena, failing);
    list_add(sections, failing->head);
    FOR_EACH (const Section, section, sections) {
        FOR_EACH (const CaseKey, case_key, section->keys) {
            FOR_EACH (Piece, piece, case_key->pieces) {
                piece->dropped = !(piece->sides & SIDE_FAILING);
                piece->sides = SIDE_BOTH;
            }
        }
    }
    failing->requires[SIDE_CONTROL] = failing->requires[SIDE_FAILING];
    g_autoptr(json_t) conventions = conventions_of(editable);
    json_object_del(conventions, HOST_OUTPUT_KEY);
    reference_set(arena, failing, text_of(arena, conventions));
    return hostbuild_case(arena, failing, &(HostBuild){.kind = kind});
}

const char *reference_observe(Arena *arena, const Runner *runner, const EditableCase *editable,
                              HostKind kind, double limit, GError **error)
{
    Runner twice = *runner;
    twice.repeats = 2;
    const TrialResult *result = runner_try_editable(
        arena, &twice, reference_case(arena, editable, kind), SIDE_CONTROL, limit, error);
    if (!result)
        return NULL;
    const Symptom *symptom = result->symptom;
    if (!symptom_works(symptom) || result->outputs->len < 2) {
        fail(error, "%s%s", symptom_fails(symptom) ? "it " : "no program runs: ", symptom->summary);
        return NULL;
    }
    /* As when a makefile has offload flags of its own. */
    if (result->launches > 0) {
        fail(error, "its kernels still run on the device");
        return NULL;
    }
    g_autoptr(json_t) conventions = conventions_of(editable);
    json_t *written = json_object_get(conventions, HOST_OUTPUT_KEY);
    Strings lines = host_output_merge(arena, host_output_from_json(arena, written),
                                      result->outputs->pdata[0], result->outputs->pdata[1], error);
    if (!lines)
        return NULL;
    json_object_set_new(written, "output", json_texts(lines));
    return text_of(arena, conventions);
}

bool reference_settle(Arena *arena, const Runner *runner, EditableCase *editable, HostKind *kind,
                      GError **error)
{
    g_autoptr(GError) cause = NULL;
    for (*kind = 0; *kind < HOST_NOT && !error_is(cause, ERROR_MACHINE); ++*kind) {
        g_clear_error(&cause);
        const char *conventions = reference_observe(arena, runner, editable, *kind, 0, &cause);
        if (conventions) {
            reference_set(arena, editable, conventions);
            return true;
        }
    }
    g_prefix_error(&cause, "cannot get the program's output on the host, to compare with: ");
    return fail_from(error, &cause);
}

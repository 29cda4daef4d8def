/* Runs a warp's paths. */
#include "device/nvidia/warps/warp.h"
#include "device/base/words.h"
#include "device/core/hook.h"

/* Loops and calls in one turn. Short turns let the holder of a lock run again soon. */
enum { FUEL = 64 };

static inline void compute(const Warp *warp, const Instruction *instruction, Mask lanes, Mask whole)
{
    void *out = operand(warp, instruction, 0);
    _Alignas(HOST_ALIGNMENT) uint64_t results[LANES];
    instruction->compute(lanes == whole ? out : results, operand(warp, instruction, 1),
                         operand(warp, instruction, 2), operand(warp, instruction, 3));
    if (lanes != whole)
        lanes_copy(out, results, instruction->output_bits, lanes);
}

static void show_operands(Warp *warp, const Instruction *instruction, Mask lanes)
{
    const char *letters = strchr(instruction->form->operands, '=') + 1;
    warp->path->next = instruction;
    for (int i = 0; letters[i]; i++) {
        int bits = letter_bits(letters[i]);
        uint64_t values[LANES];
        if (bits < 32 || SLOT_BANK(instruction->operands[1 + i]) != BANK_REGISTER)
            continue;
        FOR_LANES (lane, lanes)
            values[lane] = lane_value(operand(warp, instruction, 1 + i), bits, lane);
        observe(&(Operation){OPERATION_ARITHMETIC, &warp->wave, lanes, .after = values});
    }
}

/* Does for a solo frame what an instruction's step has not. Returns false as an Act does. */
static bool run_in_all_lanes(Warp *warp, const Instruction *instruction)
{
    const Form *form = instruction->form;
    warp->path->next = instruction;
    if (warp->wave.launch->shows_operands && instruction->modifiers.is_arithmetic)
        show_operands(warp, instruction, 1);
    if (instruction->compute) {
        compute(warp, instruction, ALL_LANES, ALL_LANES);
        return true;
    }
    /* These have the guard that picks the first lane. */
    bool is_alone = instruction->guard != NO_SLOT &&
                    (form->flow == FLOW_CALL || starts_with(form->name, "atom."));
    int outputs = form_outputs(form);
    const char *letters = form->operands + (outputs > 0);
    for (int i = outputs; !is_alone && letters[i]; i++)
        solo_spread(warp, instruction->operands[i], letter_bits(letters[i]));
    return form->act(warp, instruction, is_alone ? 1 : ALL_LANES);
}

static void run_solo(Warp *warp, Path *path)
{
    Frame *frame = path->frame;
    /* The others are still in a call. */
    if (path->lanes != frame->lanes) {
        warp->deferred |= path->lanes;
        warp->fuel--;
        return;
    }
    const Step *step = frame->function->steps + (path->next - frame->function->code.items);
    for (;; step++) {
        device_clock++;
        if (!warp->wave.launch->shows_operands && !(step = step->run(step, frame->registers, warp)))
            return;
        bool is_left_out = step->guard != NO_SLOT && !solo_guard(step, frame->registers);
        if (!is_left_out && !run_in_all_lanes(warp, step->instruction))
            return;
    }
}

/* Runs the warp's path until it jumps or waits, or comes to STOP. */
static void run_lanes(Warp *warp, const Instruction *stop)
{
    const Launch *launch = warp->wave.launch;
    Path *path = warp->path;
    const Path own = *path;
    const Instruction *first = own.next;
    const Instruction *instruction = first;
    /* Only an Act can change this. */
    bool is_plain = own.lanes == own.frame->lanes && !launch->shows_operands;
    for (; instruction != stop; instruction++) {
        if (is_plain && instruction->compute && instruction->guard == NO_SLOT) {
            compute(warp, instruction, ALL_LANES, ALL_LANES);
            continue;
        }
        Mask lanes = own.lanes;
        if (instruction->guard != NO_SLOT) {
            lanes &= *(Mask *)frame_register(own.frame, instruction->guard) ^ instruction->inverted;
            if (!lanes)
                continue;
        }
        if (launch->shows_operands && instruction->modifiers.is_arithmetic)
            show_operands(warp, instruction, lanes);
        if (instruction->compute) {
            compute(warp, instruction, lanes, lanes_to_keep(&own, instruction));
            continue;
        }
        path->next = instruction;
        if (!instruction->form->act(warp, instruction, lanes))
            break;
        is_plain = own.lanes == own.frame->lanes && !launch->shows_operands;
    }
    if (instruction == stop)
        path->next = stop;
    device_clock += instruction - first + 1;
}

static inline void run_path(Warp *warp, Path *path, const Instruction *stop)
{
    Frame *frame = path->frame;
    warp->path = path;
    use_bank(warp, BANK_REGISTER, frame->registers);
    use_bank(warp, BANK_CONSTANT, frame->function->constant_lanes);
    if (frame->is_solo)
        run_solo(warp, path);
    else
        run_lanes(warp, stop);
}

static void remove_path(Warp *warp, Path *path)
{
    *path = warp->paths[--warp->path_count];
}

/* Joins paths that are at the same place. One that waited for lanes then looks again. */
static void merge_paths(Warp *warp)
{
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        for (Path *other = warp->paths + warp->path_count - 1; other > path; other--) {
            if (other->next == path->next && other->frame == path->frame &&
                path->state <= PATH_AT_LANES && other->state <= PATH_AT_LANES) {
                path->lanes |= other->lanes;
                path->state = PATH_READY;
                remove_path(warp, other);
            }
        }
    }
}

static bool goes_before(const Warp *warp, const Path *a, const Path *b)
{
    bool a_defers = !(a->lanes & ~warp->deferred);
    bool b_defers = !(b->lanes & ~warp->deferred);
    if (a_defers != b_defers)
        return b_defers;
    if (a->frame == b->frame)
        return a->next < b->next;
    if (a->frame->depth != b->frame->depth)
        return a->frame->depth > b->frame->depth;
    return a->lanes < b->lanes;
}

static Path *choose_path(Warp *warp)
{
    Path *chosen = NULL;
    FOR_PATHS (path, warp) {
        if (path->state == PATH_READY && (!chosen || goes_before(warp, path, chosen)))
            chosen = path;
    }
    return chosen;
}

/* The nearest instruction ahead of PATH where another path stands. */
static const Instruction *next_meeting(Warp *warp, const Path *path)
{
    const Instruction *nearest = NULL;
    FOR_PATHS (other, warp) {
        if (other->frame == path->frame && other->next > path->next &&
            (!nearest || other->next < nearest))
            nearest = other->next;
    }
    return nearest;
}

/* A path that sat out a whole turn goes first in the next: it may hold the lock that others want.
 */
static void share_turns(Warp *warp, Mask served)
{
    Mask ready = 0;
    FOR_PATHS (path, warp)
        ready |= path->state == PATH_READY ? path->lanes : 0;
    served |= warp->deferred;
    warp->deferred = ready & ~served ? served : 0;
}

bool warp_run(Warp *warp)
{
    if (warp->naps) {
        warp->naps--;
        return true;
    }
    Mask served = 0;
    for (warp->fuel = FUEL; warp->fuel > 0 && !warp->wave.launch->failure;) {
        Path *path = warp->paths;
        const Instruction *stop = NULL;
        if (warp->path_count != 1 || path->state != PATH_READY) {
            merge_paths(warp);
            if (!(path = choose_path(warp)))
                break;
            stop = next_meeting(warp, path);
        }
        served |= path->lanes;
        run_path(warp, path, stop);
    }
    share_turns(warp, served);
    warp->wave.launch->on_host = NULL;
    return served;
}

void path_end(Warp *warp)
{
    Mask lanes = warp->path->lanes;
    for (Frame *frame = warp->path->frame, *caller = NULL; frame; frame = caller) {
        caller = frame->caller;
        frame_leave(warp, frame, lanes);
    }
    remove_path(warp, warp->path);
    warp->live &= ~lanes;
    FOR_PATHS (path, warp) {
        if (path->state == PATH_AT_LANES)
            path->state = PATH_READY;
    }
}

Mask warp_lanes_waiting_like(Warp *warp, const Path *model)
{
    Mask lanes = 0;
    FOR_PATHS (path, warp) {
        if (path->state == PATH_AT_LANES && path->awaited == model->awaited &&
            path->next->form == model->next->form)
            lanes |= path->lanes;
    }
    return lanes;
}

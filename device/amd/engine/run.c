#include "device/amd/decoder/decode.h"
#include "device/amd/engine/engine.h"
#include "device/amd/translator/translate.h"
#include "device/amd/waves/shortcuts.h"
#include "device/core/hook.h"

/* A wave that is alone in its group races with none, so it takes so many turns at once,
 * unless it is being watched for a deadlock. */
enum { LONE_TURNS = 8 };

int turn_length = USUAL_TURN_LENGTH;

static void show_operands(Wavefront *wave, const Instruction *instruction)
{
    bool is_scalar = instruction->opcode->encoding < ENCODING_VECTOR;
    Mask lanes = is_scalar ? 1 : active_lanes(wave);
    for (const Operand *in = instruction->in; in < instruction->in + COUNT(instruction->in); in++) {
        u64 values[LANES];
        if (!in->letter || strchr("hep", in->letter) || in->number == CONSTANT)
            continue;
        /* SDWA picks bytes out of a word, as a bit-field does. */
        if (!is_scalar && instruction->vector.is_sdwa && in->part != PART_WHOLE)
            continue;
        FOR_LANES (lane, lanes)
            values[lane] = in->number < FIRST_VECTOR ? (u32)scalar_value(wave, in)
                                                     : vector_register(wave, in->number)[0][lane];
        observe(&(Operation){OPERATION_ARITHMETIC, &wave->wave, lanes, .after = values});
    }
}

bool wave_go_to(Wavefront *wave, Address address)
{
    Instruction *found = fetch(dispatch_of(wave)->image, address);
    if (found) {
        wave->at = found;
        return true;
    }
    wave->wave.launch->owner->fault_address = address;
    const Image *other = image_at(address);
    return other && other != dispatch_of(wave)->image
               ? refusal(&wave->wave, "a call into another code object")
               : call_fault(&wave->wave, address);
}

/* Points the wave at what comes after INSTRUCTION. Returns false after a fault. */
static bool go_on(Wavefront *wave, Instruction *instruction, bool jumps)
{
    Instruction **next = jumps ? &instruction->target : &instruction->following;
    if (*next && (!jumps || (*next)->address == wave->pc)) {
        wave->at = *next;
        return true;
    }
    if (!wave_go_to(wave, jumps ? wave->pc : address_after(instruction)))
        return false;
    *next = wave->at;
    return true;
}

static Step interpret(Wavefront *wave)
{
    const Instruction *instruction = wave->at;
    if (wave->wave.launch->shows_operands && instruction->is_arithmetic)
        show_operands(wave, instruction);
    wave->left--;
    return instruction->execute(wave, instruction);
}

void wave_run(Wavefront *wave)
{
    const Workgroup *group = (Workgroup *)wave->wave.group;
    const int length =
        turn_length * (group->wave_count == 1 && !group->group.watch.is_on ? LONE_TURNS : 1);
    shortcuts_check(&wave->wave);
    wave->left = length;
    for (bool goes_on = true; goes_on;) {
        Step step = has_translation(wave) ? translation_run(wave) : interpret(wave);
        goes_on = step != STEP_STOP && go_on(wave, wave->at, step == STEP_JUMP) &&
                  (step == STEP_ON || (step == STEP_JUMP && wave->left > 0));
    }
    device_clock += length - wave->left;
}

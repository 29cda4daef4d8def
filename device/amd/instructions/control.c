/* Branches, calls, barriers, waits, and the hardware's own registers. */
#include "device/amd/instructions/opcodes.h"
#include "device/amd/waves/wavefront.h"
#include "device/core/hook.h"
#include "device/core/watch.h"

enum { DEBUG_TRAP = 3, REGISTER_MODE = 1, REGISTER_MEMORY_BASES = 15 };

static Step nothing(UNUSED Wavefront *wave, UNUSED const Instruction *instruction)
{
    return STEP_ON;
}

static Step sleep_a_while(UNUSED Wavefront *wave, UNUSED const Instruction *instruction)
{
    return STEP_YIELD;
}

static Step branch(Wavefront *wave, const Instruction *instruction)
{
    const Opcode *opcode = instruction->opcode;
    bool is_zero =
        !(opcode->tested == SCC ? wave->scalars[SCC] : scalar_pair(wave, opcode->tested));
    wave->pc = branch_target(instruction);
    return !opcode->tested || is_zero == !!(opcode->traits & IF_ZERO) ? STEP_JUMP : STEP_ON;
}

static Step set_pc(Wavefront *wave, const Instruction *instruction)
{
    wave->pc = scalar_value(wave, &instruction->in[0]);
    /* It may also be a tail call, or a far branch. */
    if (wave->depth && wave->calls[(wave->depth - 1) % CALLS_KEPT] == wave->pc)
        wave->depth--;
    return STEP_JUMP;
}

static Step call(Wavefront *wave, const Instruction *instruction)
{
    wave->pc = scalar_value(wave, &instruction->in[0]);
    set_scalar_pair(wave, instruction->out, address_after(instruction));
    wave->calls[wave->depth++ % CALLS_KEPT] = address_after(instruction);
    return STEP_JUMP;
}

static Step end(Wavefront *wave, UNUSED const Instruction *instruction)
{
    wave->has_ended = true;
    barrier_settle((Workgroup *)wave->wave.group);
    return STEP_STOP;
}

static Step barrier(Wavefront *wave, UNUSED const Instruction *instruction)
{
    wave->is_in_barrier = true;
    if (hook)
        observe(&(Operation){OPERATION_ARRIVAL, &wave->wave, .lanes = UINT64_MAX});
    barrier_settle((Workgroup *)wave->wave.group);
    return STEP_YIELD;
}

/* With no debugger, its own trap does nothing. */
static Step trap(Wavefront *wave, const Instruction *instruction)
{
    return instruction->in[0].value == DEBUG_TRAP || fault(&wave->wave, FAILURE_TRAP, "trap")
               ? STEP_ON
               : STEP_STOP;
}

/* There are no caches, but emptying one is how code acquires, and writing it back how it releases.
 */
#define FENCE(name, order_)                                                                        \
    static Step name(Wavefront *wave, UNUSED const Instruction *instruction)                       \
    {                                                                                              \
        __atomic_thread_fence(__ATOMIC_SEQ_CST);                                                   \
        return observe(&(Operation){OPERATION_FENCE, &wave->wave, UINT64_MAX, .order = order_,     \
                                    .scope = SCOPE_DEVICE})                                        \
                   ? STEP_ON                                                                       \
                   : STEP_STOP;                                                                    \
    }

FENCE(acquire, ORDER_ACQUIRE)
FENCE(release, ORDER_RELEASE)

/* The clock counts instructions, so that it too is the same in every run. */
static Step read_clock(Wavefront *wave, const Instruction *instruction)
{
    set_scalar_pair(wave, instruction->out, device_clock);
    watch_event(&wave->wave);
    return STEP_ON;
}

/* Some bits of one of the hardware's registers. */
typedef struct {
    int number, position, length;
} Field;

static Field field_named(u64 code)
{
    return (Field){(int)code & 63, (int)code >> 6 & 31, 1 + ((int)code >> 11 & 31)};
}

static Step get_register(Wavefront *wave, const Instruction *instruction)
{
    Field field = field_named(instruction->in[0].value);
    u32 value = field.number == REGISTER_MODE ? wave->mode : SHARED_BASE >> 32 | PRIVATE_BASE >> 48;
    if (field.number != REGISTER_MODE && field.number != REGISTER_MEMORY_BASES) {
        refusal(&wave->wave, "s_getreg_b32 of hardware register %d", field.number);
        return STEP_STOP;
    }
    wave->scalars[instruction->out] = unsigned_field(value, field.position, field.length);
    return STEP_ON;
}

static Step set_register(Wavefront *wave, const Instruction *instruction)
{
    Field field = field_named(instruction->in[1].value);
    u32 value = scalar_value(wave, &instruction->in[0]);
    wave->mode ^= ((wave->mode >> field.position ^ value) & ones(field.length)) << field.position;
    if (field.number == REGISTER_MODE && !(wave->mode & MODE_ROUNDING))
        return STEP_ON;
    refusal(&wave->wave, "%s, other than to keep or flush subnormal numbers",
            instruction->opcode->name);
    return STEP_STOP;
}

static Step start_indexing(Wavefront *wave, const Instruction *instruction)
{
    wave->indexed = instruction->in[1].value;
    wave->scalars[M0] = (wave->scalars[M0] & ~0xf0ffU) | wave->indexed << 12 |
                        (u8)scalar_value(wave, &instruction->in[0]);
    return STEP_ON;
}

static Step stop_indexing(Wavefront *wave, UNUSED const Instruction *instruction)
{
    wave->indexed = 0;
    return STEP_ON;
}

#define FORM_ROW(encoding, number, name, operands, function, form_)                                \
    {name, ENCODING_##encoding, number, operands, .execute = function, .form = FORM_##form_},
#define ROW(...) FORM_ROW(__VA_ARGS__, OTHER)
#define BRANCH(number, name, tested_, traits_)                                                     \
    {name, ENCODING_SOPP, number, "w", branch, .traits = traits_, FORM_BRANCH, tested_},

// clang-format off
const Opcode control_opcodes[] = {
    FORM_ROW(SOPP, 0, "s_nop", "w", nothing, NOTHING)
    FORM_ROW(SOPP, 1, "s_endpgm", "", end, END)
    BRANCH(2, "s_branch", 0, 0)
    FORM_ROW(SOPP, 3, "s_wakeup", "", nothing, NOTHING)
    BRANCH(4, "s_cbranch_scc0", SCC, IF_ZERO)
    BRANCH(5, "s_cbranch_scc1", SCC, 0)
    BRANCH(6, "s_cbranch_vccz", VCC, IF_ZERO)
    BRANCH(7, "s_cbranch_vccnz", VCC, 0)
    BRANCH(8, "s_cbranch_execz", EXEC, IF_ZERO)
    BRANCH(9, "s_cbranch_execnz", EXEC, 0)
    FORM_ROW(SOPP, 10, "s_barrier", "", barrier, PAUSE)
    FORM_ROW(SOPP, 12, "s_waitcnt", "w", nothing, NOTHING)
    FORM_ROW(SOPP, 14, "s_sleep", "w", sleep_a_while, PAUSE)
    FORM_ROW(SOPP, 15, "s_setprio", "w", nothing, NOTHING)
    ROW(SOPP, 18, "s_trap", "w", trap)
    FORM_ROW(SOPP, 19, "s_icache_inv", "", nothing, NOTHING)
    FORM_ROW(SOPP, 28, "s_set_gpr_idx_off", "", stop_indexing, PAUSE)
    FORM_ROW(SOPC, 17, "s_set_gpr_idx_on", "ww", start_indexing, PAUSE)
    FORM_ROW(SOP1, 29, "s_setpc_b64", "d", set_pc, JUMP)
    FORM_ROW(SOP1, 30, "s_swappc_b64", "d=d", call, CALL)
    ROW(SOPK, 17, "s_getreg_b32", "w=w", get_register)
    FORM_ROW(SOPK, 18, "s_setreg_b32", "ww", set_register, PAUSE)
    FORM_ROW(SOPK, 20, "s_setreg_imm32_b32", "ww", set_register, PAUSE)
    ROW(SMEM, 32, "s_dcache_inv", "", acquire)
    ROW(SMEM, 33, "s_dcache_wb", "", release)
    ROW(SMEM, 34, "s_dcache_inv_vol", "", acquire)
    ROW(SMEM, 35, "s_dcache_wb_vol", "", release)
    ROW(SMEM, 36, "s_memtime", "d=", read_clock)
    ROW(SMEM, 37, "s_memrealtime", "d=", read_clock)
    {"wbl2", ENCODING_MEMORY, 40, "", release, .traits = ONLY_GFX90A},
    {"invl2", ENCODING_MEMORY, 41, "", acquire, .traits = ONLY_GFX90A},
    ROW(MEMORY, 62, "wbinvl1", "", acquire)
    ROW(MEMORY, 63, "wbinvl1_vol", "", acquire)
    {0},
};
// clang-format on

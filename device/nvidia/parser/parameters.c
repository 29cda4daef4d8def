/* ld.param and st.param on a scalar. That is kept in a register, so its bytes are reached with
 * shifts and conversions. */
#include <stdio.h>

#include "device/nvidia/parser/parser.h"

/* One element of the instruction's type, at some offset in the parameter. */
typedef struct {
    Operand whole; /* the parameter's register */
    uint32_t shift;
    int bits;
    bool is_signed;
} Element;

static Operand register_operand(Slot slot, int bits)
{
    return (Operand){OPERAND_REGISTER, .bits = bits == 64 ? 64 : 32, .slot = slot};
}

static Operand number_operand(uint64_t number)
{
    return (Operand){OPERAND_LITERAL, .literal = {TOKEN_INTEGER, number}};
}

#define EMIT(name, ...)                                                                            \
    emit_form(parser, model, form_named(name),                                                     \
              &(Operands){{__VA_ARGS__}, COUNT(((Operand[]){__VA_ARGS__})), NULL})

static void emit_load(Parser *parser, Instruction model, Operand to, Element element)
{
    Operand from = element.whole;
    if (element.shift) {
        from.slot = new_register(parser, from.bits);
        EMIT(from.bits == 64 ? "shr.b64" : "shr.b32", from, element.whole,
             number_operand(element.shift));
    }
    char name[32];
    char kind = element.is_signed ? 's' : 'u';
    snprintf(name, sizeof name, "cvt.%c%d.%c%d", kind, element.bits == 64 ? 64 : 32, kind,
             element.bits);
    if (element.bits == from.bits && element.bits == to.bits)
        snprintf(name, sizeof name, "mov.u%d", element.bits);
    EMIT(name, to, from);
}

static void emit_store(Parser *parser, Instruction model, Operand from, Element element,
                       int parameter_bits)
{
    Operand whole = element.whole;
    if (element.bits >= parameter_bits) {
        EMIT(whole.bits == 64 ? "mov.u64" : "mov.u32", whole, from);
        return;
    }
    if (from.bits < whole.bits) {
        Operand wide = register_operand(new_register(parser, 64), 64);
        EMIT("cvt.u64.u32", wide, from);
        from = wide;
    }
    EMIT(whole.bits == 64 ? "bfi.b64" : "bfi.b32", whole, from, whole,
         number_operand(element.shift), number_operand(element.bits));
}

bool emit_parameter_access(Parser *parser, Instruction model, const Form *form,
                           const Operands *operands)
{
    int parts = operands->count - 1;
    bool is_store = form->operands[0] == 'm';
    const Operand *parameter = &operands->items[is_store ? 0 : parts];
    const char *type = strrchr(form->name, '.') + 1;
    Element element = {register_operand(parameter->slot, parameter->bits),
                       .bits = type[1] == '8' ? 8 : (type[1] - '0') * 10 + type[2] - '0',
                       .is_signed = type[0] == 's'};
    uint64_t offset = parameter->value.number;
    if (offset >= sizeof(uint64_t) || 8 * (int)offset + parts * element.bits > element.whole.bits)
        return false;
    for (int part = 0; part < parts; part++) {
        const Operand *value = &operands->items[part + is_store];
        char letter = form->operands[part + is_store];
        element.shift = 8 * offset + (uint64_t)part * element.bits;
        if (is_store)
            emit_store(parser, model,
                       register_operand(input_slot(parser, &model, value, letter), element.bits),
                       element, parameter->bits);
        else
            emit_load(parser, model, *value, element);
    }
    return true;
}

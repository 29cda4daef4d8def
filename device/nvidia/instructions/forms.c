#include "device/nvidia/instructions/forms.h"

#include "device/base/arithmetic.h"
#include "device/base/words.h"

#define LANE_TABLES(T) T(integer) T(bits) T(floating) T(compare) T(convert) T(access) T(collective)
#define DECLARED(name) extern const Form name##_forms[], name##_forms_avx2[];
#define FOR_ANY_HOST(name) name##_forms,
#define FOR_AVX2(name) name##_forms_avx2,

LANE_TABLES(DECLARED)
extern const Form control_forms[], atomic_forms[], stack_forms[], carry_forms[];

#define OTHER_TABLES control_forms, atomic_forms, stack_forms, carry_forms, NULL

static const Form *const tables_for_any_host[] = {LANE_TABLES(FOR_ANY_HOST) OTHER_TABLES};
static const Form *const tables_for_avx2[] = {LANE_TABLES(FOR_AVX2) OTHER_TABLES};

const Form *const *form_tables;

const Neutral neutral_modifiers[] = {
    {"ld", " .volatile .relaxed .acquire .cta .gpu .sys .cg .nc "},
    {"st", " .volatile .relaxed .release .cta .gpu .sys "},
    {"atom", " .relaxed .acquire .release .acq_rel .cta .gpu .sys "},
    {"membar", " .cta .gl .sys "},
    {"fence", " .sc .acq_rel .acquire .release .cta .gpu .sys "},
    {"barrier", " .aligned "},
    {"brx", " .uni "},
    {"bra", " .uni "},
    {"call", " .uni "},
    {"ret", " .uni "},
    {0},
};

static const Neutral space_modifiers[] = {
    {"ld", " .global .shared .local .const .param "},
    {"st", " .global .shared .local .param "},
    {"atom", " .global .shared "},
    {"cvta", " .to .global .shared .local .const .param "},
    {0},
};

enum { BUCKETS = 4096, LONGEST_NAME = 64 };

static const Form *buckets[BUCKETS];

static const Form **bucket_of(const char *name)
{
    uint32_t hash = 0;
    for (const char *c = name; *c; c++)
        hash = hash * 131 + (unsigned char)*c;
    while (buckets[hash % BUCKETS] && strcmp(buckets[hash % BUCKETS]->name, name) != 0)
        hash++;
    return &buckets[hash % BUCKETS];
}

void forms_start(bool use_avx2)
{
    form_tables = use_avx2 && host_has_avx2() ? tables_for_avx2 : tables_for_any_host;
    memset(buckets, 0, sizeof buckets);
    for (const Form *const *table = form_tables; *table; table++) {
        for (const Form *form = *table; form->name; form++) {
            const Form **bucket = bucket_of(form->name);
            if (!*bucket)
                *bucket = form;
        }
    }
    select_narrow = form_named("selp.b32")->compute;
    select_wide = form_named("selp.b64")->compute;
}

static const char *modifiers_of(const Neutral *row, const char *opcode, size_t length)
{
    while (row->opcode && (strncmp(row->opcode, opcode, length) != 0 || row->opcode[length]))
        row++;
    return row->modifiers;
}

const Form *form_named(const char *name)
{
    if (strlen(name) >= LONGEST_NAME)
        return NULL;
    size_t length = strcspn(name, ".");
    const char *neutral = modifiers_of(neutral_modifiers, name, length);
    const char *spaces = modifiers_of(space_modifiers, name, length);

    char plain[LONGEST_NAME];
    char *end = mempcpy(plain, name, length);
    for (const char *part = name + length; *part; part += length) {
        length = 1 + strcspn(part + 1, ".");
        if (!is_among(neutral, part, length) && !is_among(spaces, part, length))
            end = mempcpy(end, part, length);
    }
    *end = '\0';
    return *bucket_of(plain);
}

const Form *form_variant(const Form *form)
{
    return form[1].name && strcmp(form[1].name, form->name) == 0 ? form + 1 : NULL;
}

#include "device/checks/finders/race_report.h"

#include "device/checks/items/messages.h"

#define TOPIC "race"

RaceSite race_sites[MOST_SITES];
size_t race_site_count;

/* Whether a compiler may make such accesses of a correct program. Some atomic ones look plain, and
 * after a loop with no iterations each of GCC's threads writes junk to its variable. */
static bool may_be_harmless(const Race *race)
{
    Dialect dialect = race->operation->wave->launch->dialect;
    bool are_writes = race->was_write && race->operation->access.use != USE_READ;
    bool is_narrow = race->earlier.bytes != 0xf || race->later.bytes != 0xf;
    bool is_static = race->item->kind == ITEM_STATIC || race->item->kind == ITEM_VARIABLE;
    return (are_writes && (dialect.hides_atomic_stores || race->item->kind == ITEM_TEAMS)) ||
           (dialect.is_gccs && is_narrow) || (dialect.hides_atomics_of_variables && is_static);
}

/* Whether no correct program could look the same. */
static bool is_certain(const Race *race, Place earlier, Place later)
{
    const Launch *launch = race->operation->wave->launch;
    if (race->rivals == RIVALS_LANES && launch->dialect.lanes == LANES_ARE_SIMD)
        return false;
    return !may_be_harmless(race) || is_plain_statement(earlier, launch->directive) ||
           is_plain_statement(later, launch->directive);
}

static const char *rivals_text(Rivals rivals, Dialect dialect)
{
    if (dialect.is_gccs && has_openacc)
        return rivals == RIVALS_GROUPS  ? "gangs"
               : rivals == RIVALS_WAVES ? "workers"
                                        : "vector lanes";
    if (rivals == RIVALS_GROUPS)
        return "teams";
    return rivals == RIVALS_LANES && dialect.lanes == LANES_ARE_SIMD ? "simd lanes" : "threads";
}

/* Finding a line is slow, so each pair of instructions is looked at once. */
static bool is_new_pair(const Race *race)
{
    bool is_among_lanes = race->rivals == RIVALS_LANES;
    uint32_t rival = race->earlier.site << 2 | is_among_lanes << 1 | 1;
    if (race_sites[race->later.site].reported == rival)
        return false;
    race_sites[race->later.site].reported = rival;
    return is_first_report(TOPIC, "%lx %lx %d", race_sites[race->later.site].instruction,
                           race_sites[race->earlier.site].instruction, is_among_lanes);
}

void race_report(Race race)
{
    const Wave *wave = race.operation->wave;
    const Launch *launch = wave->launch;
    uintptr_t instruction = race_sites[race.earlier.site].instruction;
    if (!is_new_pair(&race))
        return;
    Quotation later = quote_wave(wave);
    Quotation earlier =
        quote_line(launch->engine->place_of(launch, instruction), launch->directive);
    const char *topic = is_certain(&race, earlier.place, later.place) ? TOPIC : NULL;
    PlaceText here = place_text(later.place);
    PlaceText there = place_text(earlier.place);
    /* A race is one place with its write: each read of that value would else be another. */
    if (!is_first_report(topic, "%s %s", launch->kernel_name,
                         race.was_write ? there.text : here.text))
        return;
    ItemName name = raced_name(race.item, race.was_write ? earlier.text : later.text,
                               race.was_write ? later.text : earlier.text,
                               quote_directive(launch->directive).text);
    bool is_compilers = is_directive_line(later.text) && is_directive_line(earlier.text);
    Message message = {.topic = topic};
    message_line(&message,
                 "kernel %s: two %s use %s with nothing to order them%s: a %s%s, and a %s%s",
                 launch->kernel_name, rivals_text(race.rivals, launch->dialect), name.text,
                 is_compilers ? ", in the code that the compiler made for a directive" : "",
                 race.operation->access.use == USE_READ ? "read" : "write", here.text,
                 race.was_write ? "write" : "read", there.text);
    message_quote_wave(&message, wave);
    if (earlier.place.line != later.place.line)
        message_quote(&message, "", &earlier);
    message_quote_directive(&message, "launched", launch->directive);
    if (race.item->construct && race.item->construct->directive != launch->directive)
        message_quote_mapping(&message, race.item);
    message_send(&message);
}

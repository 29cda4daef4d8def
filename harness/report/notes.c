#include "report/notes.h"

#include "base/list.h"
#include "base/text.h"

void notes_count_cell(DeviceCounts *counts, const ToolchainFacts *toolchain, Placement placement)
{
    if (!toolchain || !placement_reached_device(placement))
        return;
    counts->on_gpu += facts_has_real_gpu(toolchain);
    counts->on_host_plugin += toolchain->device->kind == DEVICE_KIND_HOST;
    counts->emulated += toolchain->device->emulated;
    counts->emulator = counts->emulator ? counts->emulator : toolchain->device->emulator;
}

DeviceCounts notes_count_devices(const GPtrArray *judgements)
{
    DeviceCounts counts = {0};
    FOR_EACH (const Judgement, judgement, judgements)
        notes_count_cell(&counts, judgement->cell->toolchain, judgement->outcome.placement);
    return counts;
}

const char *notes_devices(Arena *arena, DeviceCounts counts)
{
    g_autoptr(GString) text = g_string_new("No cell was seen to run on a GPU.");
    if (counts.on_gpu)
        g_string_printf(text, "%u cell%s seen to run on a GPU.", counts.on_gpu,
                        counts.on_gpu == 1 ? " was" : "s were");
    if (counts.emulated)
        g_string_append_printf(text,
                               " %u cell%s ran kernels on %s%s, including any that failed there.",
                               counts.emulated, text_plural(counts.emulated),
                               counts.emulator ? "the emulator " : "the software device",
                               counts.emulator ? counts.emulator : "");
    if (counts.on_host_plugin)
        g_string_append_printf(text, " %u offloaded to the host plugin, on the CPU.",
                               counts.on_host_plugin);
    return arena_text(arena, text->str);
}

static void add_once(GPtrArray *names, const char *name)
{
    if (!strings_contain(names, name))
        strings_add(names, name);
}

/* Takes names that are joined by commas, or NULL. */
static void add_each_once(GPtrArray *list, char *taken)
{
    g_autofree char *joined = taken;
    g_auto(GStrv) names = g_strsplit(joined ? joined : "", ", ", -1);
    FOR_STRINGS (name, names)
        add_once(list, name);
}

char *notes_name_set_aside(const ToolchainFacts *toolchain)
{
    g_autoptr(GPtrArray) names = strings_new();
    facts_add_set_aside(toolchain, names);
    return names->len > 0 ? strings_join(names, ", ") : NULL;
}

static void add_note(Arena *arena, GPtrArray *notes, const char *start, const GPtrArray *names)
{
    g_autofree char *joined = strings_join(names, ", ");
    if (names->len > 0)
        list_add(notes, arena_printf(arena, "%s %s.", start, joined));
}

GPtrArray *notes_of_run(Arena *arena, const Report *report)
{
    g_autoptr(GPtrArray) servable = strings_new();
    FOR_EACH (const Judgement, judgement, report->judgements)
        if (judgement->outcome.kind == OUTCOME_NO_DEVICE && judgement->cell->toolchain->can_emulate)
            add_once(servable, judgement->cell->toolchain->name);
    g_autoptr(GPtrArray) set_aside = strings_new();
    g_autoptr(GPtrArray) named = strings_new();
    FOR_EACH (const ToolchainFacts, toolchain, report->run->plan.toolchains) {
        add_each_once(set_aside, notes_name_set_aside(toolchain));
        add_each_once(named, facts_name_inherited(toolchain));
    }
    GPtrArray *notes = arena_list(arena);
    add_note(arena, notes,
             "Without a GPU, --emulate runs the kernels on a software device. It works with",
             servable);
    add_note(arena, notes,
             "These environment variables were set aside, so no compiler or program saw them:",
             set_aside);
    add_note(arena, notes, "These inherited environment variables may affect the results:", named);
    return notes;
}

/* Every parser of inspect, on bytes from the heap, so that ASan sees a read past their end. */
#include <string.h>

#include "base/list.h"
#include "inspect/checks.h"
#include "inspect/inspection.h"
#include "inspect/linker.h"
#include "sample.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(Arena) arena = arena_new();
    Bytes bytes = {arena_alloc(arena, size), size};
    if (size > 0)
        memcpy(bytes.data, data, size);
    InspectedFile inspected = {"input", units_read(arena, "input", bytes, NULL), NULL};
    if (!inspected.units)
        return 0;
    InspectSetting setting = {.archs = (const char *[]){"sm_80", "gfx90a", NULL}};
    const Unit *own = bytes_begin_with(bytes, ELFMAG) ? inspected.units->pdata[0] : NULL;
    bool is_program = own && binary_is_linked(own->binary) && !own->is_device_code;
    if (is_program && !is_sampled(data, size)) {
        Findings findings = findings_new(arena);
        dynamic_of(own->binary);
        check_tables(own, inspected.units, &findings);
        check_threads(own, &findings);
        linker_of(own->binary);
    } else if (is_program)
        inspected.program = program_load(arena, &setting.loader, own, NULL, NULL);
    GPtrArray *inputs = arena_list(arena);
    list_add(inputs, &inspected);
    json_decref(inspected_file_to_json(&inspected));
    json_decref(findings_to_json(inspect_findings(arena, &setting, inputs)));
    json_decref(findings_to_json(inspect_notes(arena, &setting, inputs)));
    return 0;
}

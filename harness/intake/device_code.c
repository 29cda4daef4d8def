#include "intake/device_code.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "inspect/unit.h"
#include "intake/build.h"

/* False only if PATH was read, so that a missing file proves nothing. */
static bool may_hold_device_code(const CaseLayout *layout, const char *path)
{
    g_autoptr(Arena) arena = arena_new();
    const char *readable = layout_readable(layout, path);
    Binary *binary = binary_open(arena, readable, NULL);
    if (!binary || !binary_is_linked(binary))
        return !files_exist(readable);
    const Unit *unit = unit_read(binary, NULL);
    return !unit || unit->calls_other_runtime || unit_all_images(unit)->len > 0;
}

bool device_code_is_absent(const CaseLayout *layout, const GPtrArray *actions)
{
    FOR_EACH (const Action, action, actions)
        if (action->kind == ACTION_LINK && may_hold_device_code(layout, action->output))
            return false;
    FOR_EACH (const char, path, layout->files)
        if (text_matches("\\.so[.\\d]*$", path) && may_hold_device_code(layout, path))
            return false;
    return true;
}

/* An entry is a folder named after the step's key, with the step's own folder and its log. The
 * run of a reduction's result uses none, so what is reported was observed. */
#include "triage/objects.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "triage/source_scan.h"

/* Every file whose name stands in the command, or in a file that does. */
static const GPtrArray *inputs_of(Arena *arena, const ObjectCache *cache, const char *command)
{
    const GPtrArray *named = tree_named_by(arena, cache->files, command);
    FOR_EACH (const TreeFile, file, named)
        if (source_includes_by_macro(file->bytes))
            return cache->files;
    return named;
}

/* A command of the case's own works in the cell's folder, and may do anything there. */
static const char *key_of(Arena *arena, const ObjectCache *cache, const Step *step,
                          const GPtrArray *keys)
{
    if (step->kind != STEP_COMPILE || !g_str_has_prefix(step->folder, "steps/"))
        return NULL;
    g_autofree char *argv = text_command(step->argv);
    g_autofree char *env = text_command(step->env);
    const char *command = arena_printf(arena, "%s\n%s", env, argv);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)command, -1);
    FOR_EACH (const Step, need, step->needs) {
        if (!keys->pdata[need->id])
            return NULL;
        g_checksum_update(checksum, keys->pdata[need->id], -1);
    }
    tree_digest(inputs_of(arena, cache, command), checksum);
    return arena_text(arena, g_checksum_get_string(checksum));
}

static void restore(Arena *arena, const char *entry, const Run *run, Step *step)
{
    const char *log = arena_printf(arena, "%s/log", entry);
    g_autofree char *log_in_run = run_log_path(run, step);
    struct stat status = {0};
    if (files_is_folder(entry) &&
        files_copy(arena_printf(arena, "%s/made", entry),
                   arena_printf(arena, "%s/%s", run->folder, step->folder), NULL) &&
        (stat(log, &status) != 0 || files_copy(log, log_in_run, NULL)))
        step->result =
            (StepResult){.ending.kind = END_EXITED, .output_bytes = (size_t)status.st_size};
}

const GPtrArray *objects_restore(Arena *arena, const ObjectCache *cache, const Run *run)
{
    GPtrArray *keys = arena_list(arena);
    FOR_EACH (Step, step, run->plan.steps) {
        const char *key = key_of(arena, cache, step, keys);
        list_add(keys, key);
        if (key)
            restore(arena, arena_printf(arena, "%s/%s", cache->folder, key), run, step);
    }
    return keys;
}

void objects_keep(Arena *arena, const ObjectCache *cache, const Run *run, const GPtrArray *keys)
{
    FOR_EACH (const Step, step, run->plan.steps) {
        const char *key = keys->pdata[step->id];
        const char *entry = key ? arena_printf(arena, "%s/%s", cache->folder, key) : NULL;
        if (!entry || !ending_is_success(step->result.ending) || files_exist(entry))
            continue;
        const char *part = arena_printf(arena, "%s.%ld", entry, (long)getpid());
        g_autofree char *log = run_log_path(run, step);
        if (!files_copy(arena_printf(arena, "%s/%s", run->folder, step->folder),
                        arena_printf(arena, "%s/made", part), NULL) ||
            (step->result.output_bytes > 0 &&
             !files_copy(log, arena_printf(arena, "%s/log", part), NULL)) ||
            rename(part, entry) != 0)
            files_remove(part);
    }
}

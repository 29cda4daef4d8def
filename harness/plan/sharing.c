#include "plan/sharing.h"

#include "base/list.h"
#include "base/text.h"
#include "plan/launcher.h"

#define ARTIFACT "\001"

typedef struct {
    const Case *reproducer;
    const Scope *outer;
    guint uses; /* of artifacts' paths */
} ArtifactUses;

static bool look_up(void *context, const char *name, Location at, GPtrArray *out, GError **error)
{
    ArtifactUses *counter = context;
    if (!case_artifact(counter->reproducer, name))
        return counter->outer->look_up(counter->outer->context, name, at, out, error);
    counter->uses++;
    strings_add(out, ARTIFACT);
    return true;
}

bool sharing_is_unsafe(const ResolvedCase *resolved, const Scope *outer)
{
    FOR_EACH (const BuildTarget, part, resolved->parts)
        if (part->entry->kind == ENTRY_COMMAND)
            return true;

    const RunEntry *run = &resolved->reproducer->run;
    ArtifactUses counter = {resolved->reproducer, outer, 0};
    AxisScope axes = {&resolved->reproducer->axes, resolved->combination,
                      &(Scope){look_up, &counter}, 0};
    Scope scope = axes_scope(&axes);
    g_autoptr(GPtrArray) words = strings_new();
    g_autoptr(GPtrArray) settings = strings_new();
    placeholder_expand_all(run->launcher, &scope, words, NULL);
    placeholder_expand_all(run->command, &scope, words, NULL);
    placeholder_expand_env(run->env, &scope, settings, NULL);
    if (counter.uses != 1)
        return counter.uses > 1;

    int position = strings_index(strings_view(words), ARTIFACT);
    if (position <= 0)
        return position < 0;
    /* mpirun only starts it, unless it starts a script that is given the path. */
    FOR_EACH (const char, word, words)
        if (text_matches("^\\.|(^|/|\\.)(ba|da|z)?sh$", word))
            return true;
    return !launcher_is_known(words->pdata[0]);
}

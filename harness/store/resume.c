#include "store/resume.h"

#include "base/error.h"
#include "base/list.h"

static const ToolchainFacts *latest_facts(const Run *run, const char *name)
{
    const ToolchainFacts *latest = NULL;
    FOR_EACH (const ToolchainFacts, facts, run->plan.toolchains)
        if (g_str_equal(facts->name, name))
            latest = facts;
    return latest;
}

/* What differs that would change how things are built, or NULL. A package that is new since then
 * does not: the stored plan does not use it. */
static const char *difference(const ToolchainFacts *then, const ToolchainFacts *now)
{
    if (!then || g_strcmp0(then->compiler, now->compiler) != 0)
        return "compiler";
    if (g_strcmp0(then->arch, now->arch) != 0)
        return "architecture";
    FOR_JSON_TEXTS (package, version, then->packages)
        if (g_strcmp0(version, json_get_text(now->packages, package)) != 0)
            return package;
    FOR_JSON_TEXTS (tool, version, then->tools)
        if (g_strcmp0(version, json_get_text(now->tools, tool)) != 0)
            return tool;
    return json_equal(then->tools, now->tools) ? NULL : "tools";
}

static bool check_same(const Run *stored, const Run *fresh, GError **error)
{
    const char *input = run_differing_input(stored, fresh);
    if (stored->shard.index != fresh->shard.index || stored->shard.count != fresh->shard.count)
        input = "option --shard";
    if (input)
        return fail(error, "cannot resume %s: the %s is not as it was", stored->folder, input);
    FOR_EACH (const ToolchainFacts, now, fresh->plan.toolchains) {
        const ToolchainFacts *then = latest_facts(stored, now->name);
        if (then && !then->built_on != !now->built_on)
            return fail(error, "cannot resume %s: only %s run.sh can, as that began it",
                        stored->folder, then->built_on ? "its bundle's" : "the checkout's");
        const char *part = difference(then, now);
        if (part)
            return fail(error, "cannot resume %s: the toolchain %s is not as it was (%s)",
                        stored->folder, now->name, part);
    }
    return true;
}

bool resume_take_over(Run *stored, const Run *fresh, Journal *journal, GError **error)
{
    if (!check_same(stored, fresh, error))
        return false;
    stored->require_device |= fresh->require_device;
    stored->no_skip |= fresh->no_skip;
    FOR_EACH (const ToolchainFacts, now, fresh->plan.toolchains) {
        g_autoptr(json_t) before = facts_to_json(latest_facts(stored, now->name));
        g_autoptr(json_t) after = facts_to_json(now);
        if (stored->complete || json_equal(before, after))
            continue;
        if (!journal_write_move(journal, now, error))
            return false;
        plan_move(&stored->plan, now);
    }
    return true;
}

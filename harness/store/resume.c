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
    if (then->build && g_strcmp0(then->build, now->build) != 0)
        return "the compiler's build";
    if (g_strcmp0(then->arch, now->arch) != 0)
        return "architecture";
    FOR_JSON_TEXTS (package, version, then->packages)
        if (g_strcmp0(version, json_get_text(now->packages, package)) != 0)
            return package;
    FOR_JSON_TEXTS (tool, version, then->tools)
        if (g_strcmp0(version, json_get_text(now->tools, tool)) != 0)
            return tool;
    /* An earlier release, which recorded no build, also looked for fewer tools. */
    return !then->build || json_equal(then->tools, now->tools) ? NULL : "tools";
}

/* An earlier release's run goes on with the cases and steps that it stored, so only what was asked
 * for must be the same. */
static const char *differing_choice(const Run *stored, const Run *fresh)
{
    const char *input = run_differing_input(stored, fresh);
    if (!input || !run_is_of_earlier_format(stored))
        return input;
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach (stored->request, key, value)
        if (!json_equal(value, json_object_get(fresh->request, key)))
            return input;
    notice("an earlier release of offcheck started %s, so the run continues with its own copy of "
           "the cases and toolchains",
           stored->folder);
    return NULL;
}

static bool check_same(const Run *stored, const Run *fresh, GError **error)
{
    const char *input = differing_choice(stored, fresh);
    if (json_is_true(json_object_get(stored->request, "emulate")) !=
        json_is_true(json_object_get(fresh->request, "emulate")))
        input = "option --emulate";
    if (stored->shard.index != fresh->shard.index || stored->shard.count != fresh->shard.count)
        input = "option --shard";
    if (input)
        return fail(error, "cannot resume %s: the %s has changed since the run began",
                    stored->folder, input);
    FOR_EACH (const ToolchainFacts, now, fresh->plan.toolchains) {
        const ToolchainFacts *then = latest_facts(stored, now->name);
        if (then && !then->built_on != !now->built_on)
            return fail(
                error,
                "cannot resume %s: it was started by %s run.sh, and only that script can resume it",
                stored->folder, then->built_on ? "its bundle's" : "the checkout's");
        const char *part = difference(then, now);
        if (part)
            return fail(error,
                        "cannot resume %s: the toolchain %s has changed since the run began (%s)",
                        stored->folder, now->name, part);
        if (then && !then->build && now->build)
            notice("%s recorded only the version of %s, so another build of %s would go unnoticed",
                   stored->folder, now->name, then->version);
    }
    return true;
}

bool resume_take_over(Run *stored, const Run *fresh, Journal *journal, GError **error)
{
    if (!check_same(stored, fresh, error))
        return false;
    bool demands_more = fresh->require_device > stored->require_device ||
                        fresh->no_skip > stored->no_skip || fresh->no_faults > stored->no_faults;
    stored->require_device |= fresh->require_device;
    stored->no_skip |= fresh->no_skip;
    stored->no_faults |= fresh->no_faults;
    if (demands_more && !journal_write_demands(journal, stored, error))
        return false;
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

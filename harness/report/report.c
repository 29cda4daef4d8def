#include "report/report.h"

#include "base/files.h"
#include "base/list.h"
#include "judge/controls.h"

static const struct {
    const char *file;
    GString *(*render)(const Report *report);
} formats[] = {
    {"results.json", report_results_json},
    {"junit.xml", report_junit_xml},
    {"summary.md", report_markdown},
};

const Report *report_make(Arena *arena, const Run *run, const Knowledge *knowledge, GError **error)
{
    Report *report = ARENA_NEW(arena, Report);
    *report = (Report){.run = run, .judgements = arena_list(arena)};
    FOR_EACH (const Cell, cell, run->plan.cells) {
        g_autoptr(Observation) observation = observation_read(run, cell);
        const Judgement *judgement = verdict_judge(arena, observation, knowledge, error);
        if (!judgement)
            return NULL;
        list_add(report->judgements, judgement);
    }
    controls_apply(arena, report->judgements);
    report->status = status_of_run(arena, run, report->judgements);
    return report;
}

bool report_write(const Report *report, const char *folder, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *path = g_build_filename(folder, formats[i].file, NULL);
        g_autoptr(GString) contents = formats[i].render(report);
        if (!files_write(path, contents->str, contents->len, error))
            return false;
    }
    return true;
}

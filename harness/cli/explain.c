#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/list.h"
#include "catalog/catalog.h"
#include "cli/command.h"
#include "diagnose/explain.h"
#include "report/console.h"
#include "report/diagnosis.h"

static const char wrong_answer_advice[] =
    "If the program gives a wrong answer, its log seldom shows why. Build it with -g, and run it "
    "on\n"
    "the software device, which needs no GPU:\n"
    "\n"
    "    offcheck exec --toolchain NAME -- make\n"
    "    OFFCHECK_DEVICE_CHECKS=hints offcheck exec --toolchain NAME --emulate -- ./app\n"
    "\n"
    "The device checks for accesses out of bounds, values that were never copied to it, races and\n"
    "missing waits, and names the source line. Give that output to 'offcheck explain' for the "
    "fix.\n";

static bool read_log(Arena *arena, const Knowledge *knowledge, const char *path,
                     Explanation *explanation, GError **error)
{
    if (!path && isatty(STDIN_FILENO))
        return fail(error, "there is no log to read. Name a file, or pipe one in, as in: make 2>&1 "
                           "| offcheck explain");
    if (!path || g_str_equal(path, "-"))
        return explain_log(arena, knowledge, STDIN_FILENO, "standard input", explanation, error);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail(error, "cannot read %s: %s", path, g_strerror(errno));
    bool whole = explain_log(arena, knowledge, file, path, explanation, error);
    close(file);
    return whole;
}

static bool explain(Arena *arena, const Options *options, int *status, GError **error)
{
    const GPtrArray *roots = catalog_roots(arena, (Strings)options->roots, error);
    Knowledge knowledge;
    Explanation explanation = {0};
    if (!roots || !knowledge_load_for_logs(arena, roots, &knowledge, error) ||
        !read_log(arena, &knowledge, options->operands ? options->operands[0] : NULL, &explanation,
                  error))
        return false;

    Strings unexplained = arena_strings(arena, explanation.unexplained);
    g_autoptr(json_t) document = json_pack("{so}", "unexplained", json_texts(unexplained));
    *status =
        (int)diagnosis_deliver(explanation.findings, document, options->json,
                               "No finding: offcheck recognises no error message in this log.");
    if (!options->json && (*status == 0 || explanation.shows_wrong_answer))
        console_print("\n%s", wrong_answer_advice);
    *status = explanation.has_failure ? *status : 0;
    return true;
}

const Command command_explain = {
    .name = "explain",
    .operands = "[LOG]",
    .most = 1,
    .summary = "Read a build or run log, and give the cause and the fix of each failure",
    .options = "json root",
    .run = explain,
};

#include "triage/script.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "catalog/witness.h"
#include "plan/supply.h"
#include "triage/prelude.h"
#include "triage/shell.h"

enum { SIGNAL_STATUS = 128, TIMED_OUT_STATUS = 124, FLAKY_ROUNDS = 10 };

#define LOG "\"$work/output.log\""

typedef struct {
    Places *places;
    Arena *arena;
    GString *body, *commands;
    GPtrArray *exported; /* settings that no command need repeat */
    const char *folder;  /* where the script is, if steps have folders of their own */
} Writer;

/* The file that a step with a folder of its own makes there. */
static const char *product_of(const Step *step)
{
    if (!g_str_has_prefix(step->folder, "steps/"))
        return NULL;
    Strings last = step->argv + g_strv_length((char **)step->argv) - 1;
    while (step->kind == STEP_ARCHIVE && last > step->argv && g_str_has_prefix(*last, RUN_FOLDER))
        last--;
    return *last;
}

/* Two shared libraries in one folder could find each other, where in the run they did not. */
static bool cell_can_be_flat(const Cell *cell, const GPtrArray *sources)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const TreeFile, file, sources)
        g_ptr_array_add(names, g_strndup(file->path, strcspn(file->path, "/")));
    guint libraries = 0;
    FOR_EACH (const Step, step, cell->builds) {
        const char *product = product_of(step);
        if (!product)
            continue;
        libraries += g_str_has_suffix(product, ".so");
        if (libraries > 1 || strings_contain(names, product))
            return false;
        g_ptr_array_add(names, g_strdup(product));
    }
    return true;
}

bool script_can_be_flat(const Subject *subject, const GPtrArray *sources)
{
    FOR_EACH (const TreeFile, file, sources)
        if (strstr(file->bytes, RUN_FOLDER "/"))
            return false;
    return cell_can_be_flat(subject->judgement->cell, sources) &&
           (!subject->control || cell_can_be_flat(subject->control->cell, sources));
}

GPtrArray *script_inherited(Arena *arena, const ToolchainFacts *facts)
{
    GPtrArray *settings = arena_list(arena);
    FOR_JSON_TEXTS (name, value, facts->environment)
        if (value && !strchr(value, '/') && !g_str_has_suffix(name, "PATH") &&
            !g_str_has_suffix(name, "_VISIBLE_DEVICES") &&
            g_regex_match_simple("^[A-Z_]\\w*\\z", name, G_REGEX_RAW, 0))
            list_add(settings, arena_printf(arena, "%s=%s", name, value));
    return settings;
}

/* CELL's steps up to LAST, with one of its runs. */
static GPtrArray *steps_until(Arena *arena, const Cell *cell, const Step *last)
{
    GPtrArray *steps = arena_list(arena);
    FOR_EACH (const Step, step, cell->builds) {
        list_add(steps, step);
        if (step == last)
            return steps;
    }
    if (cell->runs->len > 0)
        list_add(steps, cell->runs->pdata[0]);
    return steps;
}

static void add_line(Writer *writer, const char *line)
{
    g_string_append_printf(writer->body, "%s\n", line);
    g_string_append_printf(writer->commands, "%s\n", line);
}

/* Where programs are looked for does the runs no harm, and would make each build hard to read. */
static bool is_shared_by(const GPtrArray *steps, const char *setting)
{
    FOR_EACH (const Step, step, steps)
        if (!g_strv_contains(step->env, setting) &&
            !(step->kind == STEP_RUN && g_str_has_prefix(setting, "PATH=")))
            return false;
    return !g_str_has_prefix(setting, "LD_");
}

static void export_setting(Writer *writer, const char *setting)
{
    list_add(writer->exported, setting);
    add_line(writer,
             arena_printf(writer->arena, "export %s", places_setting(writer->places, setting)));
}

static Writer begin(Places *places, const GPtrArray *steps)
{
    Arena *arena = places->arena;
    Writer writer = {places, arena, g_string_new(""), g_string_new(""), arena_list(arena), ""};
    FOR_EACH (const char, setting,
              script_inherited(arena, places->subject->judgement->cell->toolchain))
        export_setting(&writer, setting);
    FOR_STRINGS (setting, ((const Step *)steps->pdata[0])->env)
        if (is_shared_by(steps, setting))
            export_setting(&writer, setting);
    g_string_append(writer.body, "\nset -x\n");
    return writer;
}

static Script finish(Writer *writer, const char *purpose)
{
    const Places *places = writer->places;
    GString *text = g_string_new("#!/bin/sh\n");
    const char *heading =
        arena_printf(writer->arena, "%s\n\n%s", places->subject->judgement->cell->title, purpose);
    shell_comment(text, privacy_text(writer->arena, places->privacy, heading, NULL));
    if (g_regex_match_simple(" \\$(CC|CXX|FC)\\b", writer->commands->str, G_REGEX_RAW, 0))
        g_string_append(text, "# shellcheck disable=SC2086 # a compiler may be several words\n");
    prelude_append(places, text);
    g_string_append(text, writer->body->str);
    g_string_free(writer->body, TRUE);
    return (Script){arena_own(writer->arena, g_string_free(text, FALSE), g_free),
                    arena_own(writer->arena, g_string_free(writer->commands, FALSE), g_free),
                    places};
}

static void enter_folder(Writer *writer, const Step *step)
{
    Arena *arena = writer->arena;
    if (writer->places->flat || g_str_equal(writer->folder, step->folder))
        return;
    writer->folder = step->folder;
    g_autofree char *folder =
        shell_word(arena_printf(arena, EXPANDED("$work") "/%s", step->folder));
    add_line(writer, arena_printf(arena, "mkdir -p %s; cd %s", folder, folder));
    if (!step->seed)
        return;
    g_autofree char *seed = shell_word(arena_printf(arena, RUN_FOLDER "/cases/%s/.", step->seed));
    add_line(writer, arena_printf(arena, "cp -R %s .", seed));
}

/* Which GPU the scheduler chose is of no use elsewhere. */
static const char *command_line(Writer *writer, const Step *step, Strings argv)
{
    GPtrArray *words = arena_list(writer->arena);
    enter_folder(writer, step);
    FOR_STRINGS (setting, step->env)
        if (!strings_contain(writer->exported, setting))
            list_add(words, places_setting(writer->places, setting));
    FOR_STRINGS (setting, step->result.added_env)
        if (!strstr(setting, "_VISIBLE_DEVICES="))
            list_add(words, places_setting(writer->places, setting));
    list_add(words, places_command(writer->places, argv));
    return arena_own(writer->arena, strings_join(words, " "), g_free);
}

/* Adds all of STEPS but the last, whose command line it returns. */
static const char *lead_up(Writer *writer, const GPtrArray *steps)
{
    const Step *last = steps->pdata[steps->len - 1];
    FOR_EACH (const Step, step, steps)
        if (step != last)
            add_line(writer, command_line(writer, step, step->argv));
    return command_line(writer, last, last->argv);
}

static const char *status_test(Arena *arena, const Symptom *symptom)
{
    if (symptom->kind == FOUND_TIMEOUT)
        return arena_printf(arena, "[ \"$status\" -eq %d ]", TIMED_OUT_STATUS);
    if (symptom->ending.kind == END_NOT_STARTED)
        return "{ [ \"$status\" -eq 126 ] || [ \"$status\" -eq 127 ]; }";
    if (symptom->message && symptom->kind != FOUND_SIGNAL && !ending_is_success(symptom->ending))
        return "[ \"$status\" -ne 0 ]";
    return arena_printf(arena, "[ \"$status\" -eq %d ]",
                        symptom->ending.code +
                            (symptom->ending.kind == END_SIGNALED ? SIGNAL_STATUS : 0));
}

static const char *output_test(const Writer *writer, const Symptom *symptom)
{
    const Cell *cell = writer->places->subject->judgement->cell;
    if (symptom->kind == FOUND_NO_WITNESS)
        return arena_printf(writer->arena,
                            " && [ \"$(grep -ac '" WITNESS_MARK "device=' " LOG ")\" -lt %u ]",
                            cell->kernels * cell->ranks);
    if (!symptom->message)
        return "";
    /* With a slash in its place, a private word is left open as a path is. */
    const char *message =
        privacy_text(writer->arena, writer->places->privacy, symptom->message, "/");
    g_autofree char *pattern =
        g_str_has_prefix(message, WITNESS_MARK) ? g_strdup(message) : symptom_pattern(message);
    g_autofree char *word = shell_word(pattern);
    return arena_printf(writer->arena, " && grep -aqE -e %s " LOG, word);
}

static void append_attempt(Writer *writer, const char *command, const char *indent)
{
    const Subject *subject = writer->places->subject;
    const Symptom *symptom = subject->symptom;
    g_autofree char *limit =
        symptom->kind == FOUND_TIMEOUT
            ? g_strdup_printf("timeout -k 5 %g env ", subject->judgement->finding.step->timeout)
            : g_strdup("");
    g_string_append_printf(writer->commands, "%s%s\n", limit, command);
    const char *const lines[] = {
        "status=0",
        arena_printf(writer->arena, "%s%s </dev/null >" LOG " 2>&1 || status=$?", limit, command),
        "{ set +x; } 2>/dev/null",
        ("cat " LOG),
        arena_printf(writer->arena, "if %s%s; then", status_test(writer->arena, symptom),
                     output_test(writer, symptom)),
        "    echo 'The failure shows.'",
        "    exit 0",
        "fi",
        NULL};
    FOR_STRINGS (line, lines)
        g_string_append_printf(writer->body, "%s%s\n", indent, line);
}

Script script_repro(Places *places)
{
    const Subject *subject = places->subject;
    const Symptom *symptom = subject->symptom;
    const GPtrArray *steps =
        steps_until(places->arena, subject->judgement->cell, subject->judgement->finding.step);
    Writer writer = begin(places, steps);
    if (symptom->kind == FOUND_HOST_FALLBACK && subject->control &&
        subject->control->finding.witnessed)
        g_string_append(writer.body,
                        "# With no device, every kernel runs on the host, and that shows nothing.\n"
                        "\"$here/" CONTROL_FILE "\" >" LOG " 2>&1 || { cat " LOG
                        "; give_up 'The control does not reach a device here.'; }\n");
    const char *command = lead_up(&writer, steps);
    bool is_flaky = subject->judgement->verdict == VERDICT_FLAKY;
    if (is_flaky)
        g_string_append_printf(writer.body,
                               "# It does not fail every time.\nfor _ in $(seq %u); do\n",
                               symptom->repeats * FLAKY_ROUNDS);
    append_attempt(&writer, command, is_flaky ? "    " : "");
    g_string_append(writer.body, is_flaky ? "done\n" : "");
    g_string_append(
        writer.body,
        "[ \"$status\" -eq 0 ] || give_up \"It fails in another way (status $status).\"\n"
        "echo 'The failure does not show.'\n"
        "exit 1\n");
    return finish(&writer, arena_printf(places->arena, "Exits 0 only if it %s",
                                        places_output(places_find(places->arena, subject,
                                                                  places->privacy, places->flat),
                                                      symptom->summary)));
}

Script script_control(Places *places)
{
    const Judgement *control = places->subject->control;
    const GPtrArray *steps = steps_until(places->arena, control->cell, NULL);
    Writer writer = begin(places, steps);
    const char *command = lead_up(&writer, steps);
    g_string_append_printf(writer.commands, "%s\n", command);
    g_string_append_printf(
        writer.body,
        "status=0\n"
        "%s </dev/null >" LOG " 2>&1 || status=$?\n"
        "{ set +x; } 2>/dev/null\n"
        "cat " LOG "\n"
        "if [ \"$status\" -ne 0 ] || grep -aq '" WITNESS_MARK "wrong result' " LOG "%s; then\n"
        "    echo 'The control fails.'\n"
        "    exit 1\n"
        "fi\n"
        "echo 'The control works.'\n",
        command,
        control->finding.witnessed ? " ||\n    grep -aq '" WITNESS_MARK "device=0' " LOG
                                     " || ! grep -aq '" WITNESS_MARK "device=1' " LOG
                                   : "");
    return finish(&writer, "The control: the nearest thing that should work. Exits 0 if it does.");
}

Script script_instead(Places *places, const Step *step, Strings argv, bool after_earlier)
{
    GPtrArray *steps = steps_until(places->arena, places->subject->judgement->cell, step);
    Writer writer = begin(places, steps);
    g_string_append(writer.body, "{ set +x; } 2>/dev/null\n");
    for (guint i = 0; after_earlier && i + 1 < steps->len; i++) {
        const Step *earlier = steps->pdata[i];
        add_line(&writer, command_line(&writer, earlier, earlier->argv));
    }
    add_line(&writer, command_line(&writer, step, argv));
    return finish(&writer, "");
}

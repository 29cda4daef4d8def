#include "judge/outcome.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "catalog/runtime_trace.h"
#include "catalog/witness.h"
#include "judge/quotation.h"

enum {
    LINES_SHOWN = 8,
    DEVICE_LINES_SHOWN = 16,
    FIRST_RESERVED_STATUS = 126, /* from here on, statuses are those of loaders and shells */
};

const char *const outcome_kind_names[] = {"works",         "no-device",  "skipped", "unobserved",
                                          "failure",       "signal",     "timeout", "wrong-result",
                                          "host-fallback", "no-witness", NULL};

static const GPtrArray no_matches;

typedef struct {
    Arena *arena;
    const Cell *cell;
    const char *output;
    Witnesses witnesses;
    Outcome outcome;
} OutcomeReader;

G_GNUC_PRINTF(3, 4)
static void conclude(OutcomeReader *reader, OutcomeKind kind, const char *format, ...)
{
    FORMATTED(summary, format);
    reader->outcome.kind = kind;
    reader->outcome.summary = arena_text(reader->arena, summary);
}

static const DeviceReport *device_of(const OutcomeReader *reader)
{
    /* A resumed run may have had its earlier repeats on another node. */
    const Step *step = reader->outcome.step;
    return (step && step->offloads_with ? step->offloads_with : reader->cell->toolchain)->device;
}

static const char *a_gpu_arch(const DeviceReport *report)
{
    FOR_EACH (const Device, device, report->devices)
        if (device->state == DEVICE_STATE_READY)
            return device->arch;
    return "ARCH";
}

static void conclude_unrun(OutcomeReader *reader, Withheld why)
{
    const DeviceReport *device = device_of(reader);
    g_autofree char *state = device_report_describe(device);
    if (why == WITHHELD_NO_DEVICE)
        conclude(reader, OUTCOME_NO_DEVICE, "only built, as there is no device (%s)", state);
    else if (why == WITHHELD_OTHER_ARCH)
        conclude(reader, OUTCOME_SKIPPED,
                 "%s was built for %s; this node needs one made with --arch %s",
                 reader->cell->toolchain->built_on ? "the bundle" : "the program",
                 reader->cell->toolchain->arch, a_gpu_arch(device));
    else if (why == WITHHELD_ONE_DEVICE)
        conclude(reader, OUTCOME_SKIPPED,
                 "needs several devices: two GPUs, LLVM's host plugin, or --emulate");
    else if (why == WITHHELD_LEFT_OUT)
        conclude(reader, OUTCOME_SKIPPED,
                 "not run because of --no-faults: its kernel may fault on purpose");
    else if (why == WITHHELD_EXCLUSIVE)
        conclude(reader, OUTCOME_SKIPPED,
                 "needs a GPU that %u ranks can share; this one is in "
                 "exclusive mode",
                 reader->cell->ranks);
    else if (device->state == DEVICE_STATE_READY)
        conclude(reader, OUTCOME_NOTHING,
                 "built but not run: the GPU was lost earlier in this run");
    else
        conclude(reader, OUTCOME_NOTHING, "built but not run: the device is %s", state);
}

static void conclude_built(OutcomeReader *reader)
{
    if (reader->cell->model != MODEL_NONE && device_of(reader)->state != DEVICE_STATE_READY)
        conclude_unrun(reader, WITHHELD_NO_DEVICE);
    else
        conclude(reader, OUTCOME_WORKING, "it built, and the case has no program to run");
    reader->outcome.offloads = reader->cell->model != MODEL_NONE;
}

static bool has_witnesses_of(const OutcomeReader *reader, guint ranks)
{
    return reader->cell->kernels == 0 || reader->outcome.step->conventions ||
           reader->witnesses.full_ranks >= ranks;
}

static const char *device_words(const OutcomeReader *reader)
{
    const DeviceReport *device = device_of(reader);
    if (device->emulated)
        return arena_printf(reader->arena, "%s, which is not a GPU",
                            device->emulator ? device->emulator : "the software device");
    return device_kind_is_gpu(device->kind) ? "the device" : "the host plugin, which is not a GPU";
}

static void conclude_fallback(OutcomeReader *reader)
{
    const Witnesses *seen = &reader->witnesses;
    if (seen->on_host > 0)
        conclude(reader, OUTCOME_HOST_FALLBACK,
                 "%u of %u kernels ran on the host although a device is available", seen->on_host,
                 seen->on_host + seen->on_device);
    else
        conclude(reader, OUTCOME_HOST_FALLBACK, "the program has kernels, but %s",
                 reader->outcome.step->result.kernels.source == LAUNCHES_COUNTED
                     ? "none was launched on the software device"
                     : "the runtime's trace shows no launch on the device");
}

static void conclude_working(OutcomeReader *reader)
{
    const KernelRecord *record = &reader->outcome.step->result.kernels;
    Placement placement = reader->outcome.placement;
    if (placement == RAN_ALL_ON_DEVICE)
        conclude(reader, OUTCOME_WORKING, "worked, and every kernel ran on %s",
                 device_words(reader));
    else if (placement == RAN_SOME_ON_DEVICE)
        conclude(reader, OUTCOME_WORKING,
                 "worked, and %s on %s; nothing shows that all its kernels ran there",
                 record->launches > 0 ? "launched some kernels" : "says that it ran",
                 device_words(reader));
    else if (placement == RAN_NO_KERNELS)
        conclude(reader, OUTCOME_WORKING, "worked; the program has no kernels");
    else if (reader->cell->on_host)
        conclude(reader, OUTCOME_WORKING, "worked; the case is meant to run on the host");
    else
        conclude(reader, OUTCOME_WORKING,
                 "the program exited 0, but no kernel was seen on the device, so it may have run "
                 "on the host");
}

/* A run of journal format 1 or 2 has no record of what was built, and so goes by the case. */
static bool lacks_evidence(const OutcomeReader *reader)
{
    const Step *step = reader->outcome.step;
    if (reader->outcome.placement != RAN_UNKNOWN || reader->cell->on_host)
        return false;
    return step->result.kernels.built == BUILT_KERNELS ||
           (step->conventions && reader->cell->kernels > 0);
}

static void conclude_mismatch(OutcomeReader *reader, Mismatch mismatch)
{
    enum { WIDTH = 120 };
    g_autofree char *line = text_shorten(mismatch.expected ? mismatch.expected : "", WIDTH);
    if (!mismatch.expected)
        conclude(reader, OUTCOME_WRONG_RESULT,
                 "the program prints a line that it does not print on the host");
    else
        conclude(reader, OUTCOME_WRONG_RESULT, "its output %s where the host prints '%s'",
                 mismatch.seen ? "differs" : "ends", line);
}

/* An exit status of 0 proves nothing about where kernels ran. */
static void read_clean_exit(OutcomeReader *reader)
{
    const Witnesses *seen = &reader->witnesses;
    Mismatch mismatch = reader->outcome.mismatch;
    if (seen->wrong_result)
        conclude(reader, OUTCOME_WRONG_RESULT, "the program reported a wrong result");
    else if (mismatch.seen || mismatch.expected)
        conclude_mismatch(reader, mismatch);
    else if (!reader->outcome.offloads)
        conclude(reader, OUTCOME_WORKING, "worked; the case does not offload");
    else if (reader->outcome.fell_back)
        conclude_fallback(reader);
    else if (lacks_evidence(reader))
        conclude(reader, OUTCOME_NO_WITNESS,
                 "the program exited 0, but no kernel was seen on the device; if it is meant to "
                 "run on the host, %s",
                 reader->outcome.step->conventions ? "adopt it with --no-kernel"
                                                   : "set 'on_host: true' in its case");
    else if (!has_witnesses_of(reader, seen->ranks))
        conclude(reader, OUTCOME_NO_WITNESS,
                 "not every kernel reported where it ran: the output has %u of the '" WITNESS_MARK
                 "device=' lines, and the case needs %u from each of %u rank%s",
                 seen->on_host + seen->on_device, reader->cell->kernels, seen->ranks,
                 text_plural(seen->ranks));
    else if (device_of(reader)->state != DEVICE_STATE_READY)
        conclude(reader, OUTCOME_NO_DEVICE, "%s (%s)",
                 seen->on_device ? "the program says that it ran on a device, but none was found"
                                 : "ran on the host, as there is no device",
                 device_of(reader)->detail);
    else
        conclude_working(reader);
}

/* A finding of the software device counts only if it stopped the program. */
static const DiagnosticMatch *find_runtime_error(const GPtrArray *matches)
{
    FOR_EACH (const DiagnosticMatch, match, matches)
        if (diagnostic_is_of_runtime(match->diagnostic) &&
            (match->diagnostic->means != MEANS_FINDING || match->diagnostic->fatal))
            return match;
    return NULL;
}

static const DiagnosticMatch *find_fatal(const GPtrArray *matches)
{
    FOR_EACH (const DiagnosticMatch, match, matches)
        if (match->diagnostic->fatal)
            return match;
    return NULL;
}

/* A launcher turns a rank's signal into an exit status. Only its message tells the two apart. */
static int signal_of(const Outcome *outcome, Ending ending)
{
    if (ending.kind == END_SIGNALED)
        return ending.code;
    FOR_EACH (const DiagnosticMatch, match, outcome->matches)
        if (match->signal && outcome->ran)
            return match->signal;
    return 0;
}

static void read_bad_exit(OutcomeReader *reader, Ending ending)
{
    Outcome *outcome = &reader->outcome;
    int signal = ending.kind == END_TIMED_OUT ? 0 : signal_of(outcome, ending);
    g_autofree char *how =
        ending_describe(signal ? (Ending){.kind = END_SIGNALED, .code = signal} : ending);
    /* A plain `return result != 42` counts, if it comes after the witnesses and nothing else. One
     * rank's witnesses are enough: a launcher kills the others when the first one fails. */
    bool failed_own_check = outcome->matches->len == 0 && has_witnesses_of(reader, 1) &&
                            !lacks_evidence(reader) &&
                            (outcome->saw_kernel || !outcome->fell_back) &&
                            !find_fatal(outcome->own_lines) && ending.code < FIRST_RESERVED_STATUS;
    bool is_own_verdict = outcome->ran && !find_runtime_error(outcome->matches);

    outcome->signal = signal;
    outcome->status = ending.kind == END_EXITED && !signal ? ending.code : 0;
    outcome->cut_short = ending.kind == END_TIMED_OUT && ending.seconds < outcome->step->timeout;
    if (outcome->cut_short)
        conclude(reader, OUTCOME_TIMEOUT,
                 "the program hung after printing its error, and was stopped %g s later",
                 PROCESS_HANG_SECONDS);
    else if (ending.kind == END_TIMED_OUT)
        conclude(reader, OUTCOME_TIMEOUT, "timed out after %g s", outcome->step->timeout);
    else if (signal)
        conclude(reader, OUTCOME_SIGNAL, "%s", how);
    else if (is_own_verdict && outcome->says_wrong)
        conclude(reader, OUTCOME_WRONG_RESULT, "the program reported a wrong result");
    else
        conclude(reader, outcome->ran && failed_own_check ? OUTCOME_WRONG_RESULT : OUTCOME_FAILURE,
                 "%s", how);
}

/* Ranks that make one mistake each print the same lines. */
static const char *device_lines_in(Arena *arena, const char *output)
{
    g_autoptr(GRegex) pattern =
        text_pattern("offcheck-device: (?!launch:|warning:|note: the exit status)[^\\n]*", NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) lines = g_string_new("");
    for (g_regex_match(pattern, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *line = g_match_info_fetch(match, 0);
        g_string_append_printf(lines, "%s%s", lines->len ? "\n" : "", line);
    }
    g_autofree char *folded = quotation_fold_repeats(lines->str);
    guint ends = 0;
    for (char *at = folded; *at; at++) {
        if (*at == '\n' && ++ends == DEVICE_LINES_SHOWN) {
            *at = '\0';
            break;
        }
    }
    return *folded ? arena_text(arena, folded) : NULL;
}

static void place_failure(OutcomeReader *reader)
{
    Outcome *outcome = &reader->outcome;
    int signal = outcome->signal;
    outcome->stage = step_stage(outcome->step);
    g_autofree char *own_output = runtime_trace_remove(reader->output);
    g_autofree char *folded = quotation_fold_repeats(own_output);
    outcome->last_lines = arena_own(reader->arena, text_last_lines(folded, LINES_SHOWN), g_free);
    if (outcome_had_software_device(outcome))
        outcome->device_lines = device_lines_in(reader->arena, own_output);
    outcome->is_silent =
        !text_matches("(?m)^(?!.*(?:" WITNESS_MARK "|offcheck-device: hint:)).*\\S", own_output);
    /* With no launch, a program that failed may simply not have come to its kernels. */
    outcome->fell_back &= outcome->kind == OUTCOME_HOST_FALLBACK || reader->witnesses.on_host > 0;
    if (outcome->fell_back && outcome->kind != OUTCOME_HOST_FALLBACK)
        outcome->summary =
            arena_printf(reader->arena, "%s, after a kernel ran on the host", outcome->summary);
    if (outcome_is_outside_signal(signal))
        outcome->machine_fault =
            arena_printf(reader->arena, "killed from outside, by %s", outcome->summary);
    FOR_EACH (const DiagnosticMatch, match, outcome->matches) {
        if (outcome->ran && match->diagnostic->stage == STAGE_LOAD)
            outcome->stage = STAGE_LOAD;
        if (match->diagnostic->means == MEANS_MACHINE_FAULT)
            outcome->machine_fault = match->line;
    }
}

/* Puts an adopted test's own signs into the terms of a witness and an exit status. Returns false if
 * they decide the outcome by themselves. */
static bool translate_signs(OutcomeReader *reader, const Conventions *conventions, Ending *ending)
{
    bool exited = ending->kind == END_EXITED;
    Signs signs = conventions_apply(conventions, reader->output, exited ? ending->code : -1);
    ending->code = exited ? signs.status : ending->code;
    bool is_clean = ending_is_success(*ending) && !signs.given[SIGN_FAIL];
    if (signs.is_doubtful || (is_clean && signs.given[SIGN_SKIP])) {
        conclude(reader, signs.is_doubtful ? OUTCOME_NOTHING : OUTCOME_SKIPPED, "%s",
                 signs.is_doubtful
                     ? "one of the case's patterns exceeds the regex match limit on this output"
                     : "the test says that it does not apply");
        return false;
    }
    Witnesses *seen = &reader->witnesses;
    seen->wrong_result |= signs.given[SIGN_FAIL] || (is_clean && signs.lacks_pass);
    seen->on_device += signs.given[SIGN_DEVICE];
    seen->on_host += signs.given[SIGN_HOST];
    if (!conventions->like_host || !is_clean || seen->wrong_result)
        return true;
    if (strstr(reader->output, CAPTURE_CUT)) {
        conclude(reader, OUTCOME_NOTHING, "its output is too long to be compared with the host's");
        return false;
    }
    reader->outcome.mismatch =
        host_output_compare(reader->arena, conventions->like_host, reader->output);
    return true;
}

static void keep_match(Arena *arena, const DiagnosticMatch *match, const GPtrArray **list)
{
    DiagnosticMatch *kept = ARENA_NEW(arena, DiagnosticMatch);
    *kept = *match;
    kept->line = arena_text(arena, match->line);
    *list = *list == &no_matches ? arena_list(arena) : *list;
    list_add((GPtrArray *)*list, kept);
}

/* A healthy program may print LINE, whatever else matches it. */
static bool is_warning(const GPtrArray *matches, const char *line)
{
    FOR_EACH (const DiagnosticMatch, match, matches)
        if (diagnostic_weight(match->diagnostic) == WEIGHT_WARNING &&
            g_str_equal(match->line, line))
            return true;
    return false;
}

/* Finds the lines that bear on a verdict. Returns false if they decide the outcome by themselves.
 */
static bool match_lines(OutcomeReader *reader, const GPtrArray *diagnostics)
{
    Outcome *outcome = &reader->outcome;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *all = diagnostics_match(scratch, diagnostics, reader->output, &cause);
    if (!all) {
        conclude(reader, OUTCOME_NOTHING, "%s", cause->message);
        return false;
    }
    FOR_EACH (const DiagnosticMatch, match, all) {
        if (match->diagnostic->means == MEANS_UNSUPPORTED && outcome_had_software_device(outcome)) {
            conclude(
                reader, OUTCOME_SKIPPED,
                "the software device cannot run this, which says nothing about the toolchain (%s)",
                match->line);
            return false;
        }
        if (match->diagnostic->means == MEANS_HINT && !outcome->hint) {
            const GPtrArray *hints = &no_matches;
            keep_match(reader->arena, match, &hints);
            outcome->hint = hints->pdata[0];
        }
        bool is_own = diagnostic_is_programs_own(match->diagnostic);
        if (!is_warning(all, match->line) && (outcome->ran || !is_own))
            keep_match(reader->arena, match, is_own ? &outcome->own_lines : &outcome->matches);
    }
    return true;
}

/* A script may go on after a crash. Where there is no device, a runtime may well complain of that
 * and go on. */
static void heed_output(OutcomeReader *reader)
{
    Outcome *outcome = &reader->outcome;
    const DiagnosticMatch *fatal = find_fatal(outcome->own_lines);
    fatal = fatal ? fatal : find_fatal(outcome->matches);
    if ((outcome->kind == OUTCOME_WORKING || outcome->kind == OUTCOME_WRONG_RESULT) &&
        find_runtime_error(outcome->matches)) {
        conclude(reader, OUTCOME_FAILURE,
                 "the runtime or launcher reported an error, although the exit status is 0");
    } else if (outcome_finding(outcome) && !outcome_is_failure(outcome)) {
        conclude(
            reader, OUTCOME_FAILURE,
            "the software device found a mistake in the program, although the exit status is 0");
    } else if (fatal && outcome->ran &&
               (!outcome_is_failure(outcome) || outcome->kind == OUTCOME_NO_WITNESS)) {
        conclude(reader, OUTCOME_FAILURE, "a process died, although the exit status is 0");
        if (diagnostic_is_programs_own(fatal->diagnostic))
            keep_match(reader->arena, fatal, &outcome->matches);
    }
}

static void read_placement(OutcomeReader *reader)
{
    Outcome *outcome = &reader->outcome;
    const Cell *cell = reader->cell;
    const Witnesses *seen = &reader->witnesses;
    const DeviceReport *device = device_of(reader);
    BuiltKernels built = outcome->step->result.kernels.built;
    /* A case of model none may bring its own offload flags. */
    outcome->offloads =
        cell->model != MODEL_NONE ||
        (!cell->on_host && (built == BUILT_KERNELS ||
                            (built != BUILT_UNREAD && seen->on_host + seen->on_device > 0)));
    if (!outcome->ran || !outcome->offloads)
        return;
    outcome->saw_kernel =
        seen->on_host + seen->on_device + outcome->step->result.kernels.launches > 0;
    outcome->placement = placement_of(outcome->step, seen, device);
    outcome->fell_back = device->state == DEVICE_STATE_READY && !cell->on_host &&
                         placement_used_host(outcome->placement);
    outcome->witnessed = outcome->placement >= RAN_SOME_ON_DEVICE && !device->emulated &&
                         has_witnesses_of(reader, seen->ranks);
}

static void read_output(OutcomeReader *reader, Ending ending, const GPtrArray *diagnostics)
{
    Outcome *outcome = &reader->outcome;
    outcome->ran = outcome->step->kind == STEP_RUN;
    reader->witnesses = witnesses_count(reader->output, reader->cell->kernels, reader->cell->ranks);
    bool is_open = match_lines(reader, diagnostics) &&
                   (!outcome->step->conventions ||
                    translate_signs(reader, outcome->step->conventions, &ending));
    read_placement(reader);
    outcome->says_wrong = reader->witnesses.wrong_result;
    if (is_open && ending_is_success(ending)) {
        read_clean_exit(reader);
        heed_output(reader);
        if (strstr(reader->output, CAPTURE_OVERFLOW))
            conclude(reader, OUTCOME_NOTHING,
                     "the output cannot be judged: it has more lines about kernels and errors than "
                     "offcheck keeps");
    } else if (is_open) {
        read_bad_exit(reader, ending);
    }
    if (outcome_is_failure(outcome)) {
        place_failure(reader);
    } else {
        outcome->matches = outcome->own_lines = &no_matches;
        outcome->hint = NULL;
    }
    outcome->emulated =
        outcome->offloads && outcome_had_software_device(outcome) &&
        (placement_reached_device(outcome->placement) || outcome->kind == OUTCOME_SKIPPED ||
         (outcome_is_failure(outcome) && outcome->kind != OUTCOME_HOST_FALLBACK));
}

/* execve failed on a program that the toolchain built, as when its ELF interpreter is missing. */
static bool is_refused_program(const Step *step)
{
    Ending ending = step->result.ending;
    return step->kind == STEP_RUN && ending.kind == END_NOT_STARTED &&
           invocation_path_is_built(invocation_first_file(&step->command)) &&
           (ending.code == ENOENT || ending.code == ENOEXEC);
}

static void read_attempt(OutcomeReader *reader, const Step *step, const GPtrArray *diagnostics)
{
    const StepResult *result = &step->result;
    EndKind end = result->ending.kind;
    g_autofree char *how = ending_describe(result->ending);
    if (result->withheld) {
        conclude_unrun(reader, result->withheld);
    } else if (result->device_lost) {
        conclude(reader, OUTCOME_NOTHING, "the GPU failed its health check after this cell (%s)",
                 result->device_lost);
    } else if (is_refused_program(step)) {
        conclude(reader, OUTCOME_FAILURE, "%s %s", step->command.program, how);
        reader->outcome.stage = STAGE_LOAD;
        /* As a shell would report it. */
        reader->outcome.status = FIRST_RESERVED_STATUS + (result->ending.code == ENOENT);
    } else if (end == END_PENDING || end == END_INTERRUPTED) {
        conclude(reader, OUTCOME_NOTHING, "the run was stopped before this cell was finished");
    } else if (end != END_EXITED && end != END_SIGNALED && end != END_TIMED_OUT) {
        conclude(reader, OUTCOME_NOTHING, "%s %s", invocation_first_file(&step->command), how);
    } else if (!reader->output) {
        conclude(reader, OUTCOME_NOTHING, "the log of step %u is missing or cut short", step->id);
    } else {
        read_output(reader, result->ending, diagnostics);
    }
}

Outcome outcome_make(Arena *arena, const Cell *cell, const Attempt *attempt,
                     const GPtrArray *diagnostics)
{
    OutcomeReader reader = {.arena = arena,
                            .cell = cell,
                            .output = attempt ? attempt->output : NULL,
                            .outcome = {.step = attempt ? attempt->step : NULL,
                                        .stage = STAGE_NONE,
                                        .matches = &no_matches,
                                        .own_lines = &no_matches}};
    if (cell->skip)
        conclude(&reader, OUTCOME_SKIPPED, "%s", cell->skip);
    else if (attempt)
        read_attempt(&reader, attempt->step, diagnostics);
    else
        conclude_built(&reader);
    return reader.outcome;
}

bool outcome_is_failure(const Outcome *outcome)
{
    return outcome->kind >= OUTCOME_FAILURE;
}

const DiagnosticMatch *outcome_finding(const Outcome *outcome)
{
    const DiagnosticMatch *first = NULL;
    FOR_EACH (const DiagnosticMatch, match, outcome->matches)
        if (match->diagnostic->means == MEANS_FINDING &&
            (!first || (match->diagnostic->fatal && !first->diagnostic->fatal)))
            first = match;
    return first;
}

bool outcome_had_software_device(const Outcome *outcome)
{
    return outcome->ran && outcome->step->cell->toolchain->device->emulated;
}

bool outcome_is_outside_signal(int signal)
{
    return signal == SIGKILL || signal == SIGTERM || signal == SIGHUP || signal == SIGINT ||
           signal == SIGXCPU || signal == SIGXFSZ;
}

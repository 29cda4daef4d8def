#include "report/guide.h"

#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "catalog/topics.h"
#include "report/digest.h"
#include "report/grouping.h"
#include "report/notes.h"
#include "report/pitfalls.h"
#include "report/usual_flags.h"

enum { MAIN_PITFALLS = 6 };

#define HEADING_MESSAGES "Find your error message"
#define HEADING_TOPICS "What do you want to do?"
#define HEADING_PITFALLS "Causes and fixes"
#define HEADING_EVIDENCE "How this is known"

static const struct {
    const char *tag, *meaning;
} evidence[SEEN_COUNT] = {
    [SEEN_ON_GPU] = {"seen on a GPU", "The test ran on a node with a GPU. If it worked, each "
                                      "kernel proved that it ran on the GPU."},
    [SEEN_EMULATED] =
        {"emulated", "The test ran on a GPU that is emulated in software. A real one may differ."},
    [SEEN_ON_HOST] = {"run on the host",
                      "The test ran on the CPU alone. It has no kernel, or it failed on a machine "
                      "without a GPU, or it offloads to LLVM's host plugin."},
    [SEEN_IN_BUILD] = {"only built", "The test was only compiled and linked. No kernel ran."},
    [SEEN_BY_OTHERS] = {"reported or inferred",
                        "This run could not test it. It is expected because others have reported "
                        "it, or because it happened on another kind of device."},
};

static const char *const headings[STATEMENT_KINDS] = {
    [STATEMENT_WORKS] = "What works",
    [STATEMENT_BUILDS] = "What builds",
    [STATEMENT_FAILS] = "What fails",
    [STATEMENT_MAY_FAIL] = "What is likely to fail on a GPU",
    [STATEMENT_UNTRIED] = "What was not tried",
};

static const char *const symptom_headings[SYMPTOM_KINDS] = {
    [SYMPTOM_OF_BUILD] = "From the compiler or the linker",
    [SYMPTOM_OF_RUN] = "From the running program",
    [SYMPTOM_SILENT] = "If there is no message",
};

/* The statements under one topic. */
typedef struct {
    const char *title;
    GPtrArray *statements;
} Section;

typedef struct {
    Arena *arena;
    Document *document;
    const GPtrArray *sections; /* Section */
    Pitfalls pitfalls;
} Guide;

static void write_usual_flags(Document *document, const char *model, const char *when,
                              UsualFlags usual)
{
    if (!usual.flags)
        return;
    document_paragraph(document, "For %s, %s with ", model, when);
    for (guint i = 0; i < usual.compilers->len; i++)
        document_printf(document, "%s`%s`",
                        i == 0                         ? ""
                        : i + 1 < usual.compilers->len ? ", "
                                                       : " or ",
                        (const char *)usual.compilers->pdata[i]);
    document_printf(document, " and these flags:");
    document_code(document, usual.flags);
}

static void write_flags_to_use(const Guide *guide, const GPtrArray *judgements, const char *arch)
{
    bool has_heading = false, names_arch = false;
    for (Model model = MODEL_OPENMP; model < MODEL_COUNT; model++) {
        const char *name = model == MODEL_OPENMP ? "OpenMP" : "OpenACC";
        UsualFlags compile = usual_flags(guide->arena, judgements, model, STEP_COMPILE);
        UsualFlags link = usual_flags(guide->arena, judgements, model, STEP_LINK);
        if (!has_heading && (compile.flags || link.flags)) {
            document_block(guide->document, BLOCK_SECTION, "Flags to use");
            has_heading = true;
        }
        bool is_same = g_strcmp0(compile.flags, link.flags) == 0;
        write_usual_flags(guide->document, name, is_same ? "compile and link" : "compile", compile);
        if (!is_same)
            write_usual_flags(guide->document, name, "link", link);
        names_arch |= arch && compile.flags && strstr(compile.flags, arch);
    }
    if (names_arch)
        document_paragraph(guide->document,
                           "`%s` is the GPU architecture that was tested. Yours may differ.", arch);
}

/* An item that begins with the title of STATEMENT's test, which links to its pitfall if it has one.
 */
static void begin_item(const Guide *guide, const Statement *statement)
{
    const Pitfall *pitfall = g_hash_table_lookup(guide->pitfalls.pitfall_of, statement);
    document_block(guide->document, BLOCK_ITEM, NULL);
    document_link(guide->document, SPAN_PLAIN, statement->cell->title,
                  pitfall ? document_address(guide->document, pitfall->anchor) : NULL);
}

static const Statement *first_with_advice(const Section *section)
{
    FOR_EACH (const Statement, statement, section->statements)
        if (statement->advice)
            return statement;
    return NULL;
}

static void write_labels(Document *document, const bool is_used[SEEN_COUNT])
{
    for (WhereSeen seen = 0; seen < SEEN_COUNT; seen++) {
        if (!is_used[seen])
            continue;
        document_block(document, BLOCK_ITEM, NULL);
        document_span(document, SPAN_TAG, evidence[seen].tag);
        document_printf(document, " %s", evidence[seen].meaning);
    }
}

/* The topics, and the cases within each, stand in the order of their importance. */
static void write_main_pitfalls(const Guide *guide)
{
    guint count = 0;
    bool is_used[SEEN_COUNT] = {0};
    FOR_EACH (const Section, section, guide->sections) {
        const Statement *statement = first_with_advice(section);
        if (!statement || count == MAIN_PITFALLS)
            continue;
        if (count++ == 0)
            document_block(guide->document, BLOCK_SECTION, "Main pitfalls");
        begin_item(guide, statement);
        document_printf(guide->document, ". %s%s", statement->cause ? statement->cause : "",
                        statement->cause ? " " : "");
        document_span(guide->document, SPAN_STRONG, statement->advice);
        document_tag(guide->document, evidence[statement->seen].tag);
        is_used[statement->seen] = true;
    }
    if (count > 0)
        document_paragraph(guide->document, "The label after each pitfall says how it is known:");
    write_labels(guide->document, is_used);
}

static void write_contents(const Guide *guide)
{
    const char *parts[] = {HEADING_MESSAGES, HEADING_TOPICS, HEADING_EVIDENCE, NULL};
    const char *before = "Go to: ";
    document_block(guide->document, BLOCK_PARAGRAPH, NULL);
    FOR_STRINGS (part, parts + (guide->pitfalls.symptoms->len == 0)) {
        document_span(guide->document, SPAN_PLAIN, before);
        document_span(guide->document, SPAN_SECTION, part);
        before = " · ";
    }
}

static SpanKind span_of(const Symptom *symptom)
{
    return symptom->kind == SYMPTOM_SILENT ? SPAN_PLAIN : SPAN_CODE;
}

static void write_message_index(const Guide *guide)
{
    Document *document = guide->document;
    const Symptom *previous = NULL;
    FOR_EACH (const Symptom, symptom, guide->pitfalls.symptoms) {
        if (!previous) {
            document_block(document, BLOCK_SECTION, HEADING_MESSAGES);
            document_paragraph(document, "The names and numbers in your own message will differ.");
        }
        if (!previous || previous->kind != symptom->kind)
            document_block(document, BLOCK_SUBSECTION, symptom_headings[symptom->kind]);
        document_block(document, BLOCK_ITEM, NULL);
        document_link(document, span_of(symptom), symptom->heading,
                      document_address(document, symptom->anchor));
        if (symptom->pitfalls->len > 1)
            document_printf(document, " (%u causes)", symptom->pitfalls->len);
        previous = symptom;
    }
}

static void write_topic_index(const Guide *guide)
{
    document_block(guide->document, BLOCK_SECTION, HEADING_TOPICS);
    FOR_EACH (const Section, section, guide->sections) {
        g_autoptr(GHashTable) pitfalls = g_hash_table_new(NULL, NULL);
        FOR_EACH (const Statement, statement, section->statements)
            if (statement_is_pitfall(statement))
                g_hash_table_add(pitfalls,
                                 g_hash_table_lookup(guide->pitfalls.pitfall_of, statement));
        guint count = g_hash_table_size(pitfalls);
        document_block(guide->document, BLOCK_ITEM, NULL);
        document_span(guide->document, SPAN_SECTION, section->title);
        if (count > 0)
            document_printf(guide->document, ": %u pitfall%s", count, text_plural(count));
    }
}

/* Fails to link in the variant "link: shared" [only built]. IN_FULL adds the details. */
static void write_result(Document *document, const Statement *statement, bool in_full)
{
    if (statement->how)
        document_span(document, SPAN_PLAIN, statement->how);
    if (statement->condition)
        document_printf(document, "%s in the variant %s", statement->how ? "" : ",",
                        statement->condition);
    if (in_full && statement->detail)
        document_printf(document, ": %s", statement->detail);
    if (in_full && statement->unconfirmed)
        document_printf(document, " (unconfirmed: the catalogue expected %s)",
                        statement->unconfirmed);
    if (statement->kind != STATEMENT_UNTRIED)
        document_tag(document, evidence[statement->seen].tag);
}

static void write_statements(const Guide *guide, const Section *section, StatementKind kind)
{
    guint count = 0;
    FOR_EACH (const Statement, statement, section->statements) {
        if (statement->kind != kind)
            continue;
        if (count == 0 && kind == STATEMENT_UNTRIED)
            document_fold(guide->document, headings[kind], false);
        else if (count == 0)
            document_block(guide->document, BLOCK_SUBSECTION, headings[kind]);
        count++;
        begin_item(guide, statement);
        if (statement->how)
            document_printf(guide->document, ". ");
        write_result(guide->document, statement, !statement_is_pitfall(statement));
    }
    if (count > 0 && kind == STATEMENT_UNTRIED)
        document_end(guide->document);
}

static void write_flags(Document *document, const char *verb, Strings flags)
{
    g_autofree char *text = text_command(flags);
    if (flags[0])
        document_printf(document, "; %s `%s`", verb, text);
}

static void write_workarounds(Document *document, const Statement *statement)
{
    FOR_EACH (const Workaround, workaround, statement->workarounds) {
        document_fact(document,
                      workaround->kind == STATEMENT_WORKS ? "Variant that works"
                                                          : "Variant that builds",
                      SPAN_PLAIN, workaround->condition);
        write_flags(document, "add", workaround->added);
        write_flags(document, "leave out", workaround->removed);
        document_tag(document, evidence[workaround->seen].tag);
    }
}

/* A web address is shown without its scheme and its commit's hash. Any other reference is text. */
static void write_reference(Document *document, const char *reference)
{
    static GRegex *clutter;
    if (!clutter)
        clutter = g_regex_new("^https?://|(?<=/)blob/[[:xdigit:]]{40}/", 0, 0, NULL);
    g_autofree char *brief = g_regex_replace_literal(clutter, reference, -1, 0, "", 0, NULL);
    bool is_address = brief && text_matches("\\Ahttps?://\\S+\\z", reference);
    document_link(document, SPAN_PLAIN, is_address ? brief : reference,
                  is_address ? reference : NULL);
}

/* The tests' own sources come first, so every pitfall has a reference. */
static void write_references(Document *document, const Pitfall *pitfall)
{
    g_autoptr(GPtrArray) written = g_ptr_array_new();
    document_fact(document, "References", SPAN_PLAIN, "offcheck's ");
    FOR_EACH (const Statement, statement, pitfall->statements) {
        if (strings_contain(written, statement->cell->case_name))
            continue;
        document_printf(document, "%s`cases/%s`", written->len ? ", " : "",
                        statement->cell->case_name);
        list_add(written, statement->cell->case_name);
    }
    FOR_EACH (const Statement, statement, pitfall->statements) {
        FOR_EACH (const char, reference, statement->references) {
            if (strings_contain(written, reference))
                continue;
            document_printf(document, "; ");
            write_reference(document, reference);
            list_add(written, reference);
        }
    }
}

static void write_pitfall(Document *document, const Symptom *symptom, const Pitfall *pitfall)
{
    const Statement *first = pitfall->statements->pdata[0];
    document_block(document, BLOCK_ENTRY, NULL);
    document_link(document, SPAN_PLAIN, first->cell->title,
                  document_address(document, pitfall->anchor));
    document_anchor(document, pitfall->anchor);
    g_autoptr(GPtrArray) messages = g_ptr_array_new();
    list_add(messages, symptom->heading);
    FOR_EACH (const Statement, statement, pitfall->statements) {
        if (!statement->message || strings_contain(messages, statement->message))
            continue;
        document_fact(document, "Message", SPAN_CODE, statement->message);
        list_add(messages, statement->message);
    }
    document_fact(document, "Cause", SPAN_PLAIN, first->cause);
    document_fact(document, "Fix", SPAN_PLAIN, first->advice);
    const Statement *previous = NULL;
    FOR_EACH (const Statement, statement, pitfall->statements) {
        document_fact(document, previous ? "Also" : "Test", SPAN_PLAIN, "");
        bool is_new_case =
            !previous || !g_str_equal(previous->cell->case_name, statement->cell->case_name);
        if (previous && is_new_case)
            document_printf(document, "%s. ", statement->cell->title);
        write_result(document, statement, true);
        if (is_new_case)
            write_workarounds(document, statement);
        previous = statement;
    }
    write_references(document, pitfall);
}

static void write_symptoms(const Guide *guide)
{
    if (guide->pitfalls.symptoms->len > 0)
        document_block(guide->document, BLOCK_SECTION, HEADING_PITFALLS);
    FOR_EACH (const Symptom, symptom, guide->pitfalls.symptoms) {
        document_block(guide->document, BLOCK_SUBSECTION, NULL);
        document_span(guide->document, span_of(symptom), symptom->heading);
        document_anchor(guide->document, symptom->anchor);
        FOR_EACH (const Pitfall, pitfall, symptom->pitfalls)
            write_pitfall(guide->document, symptom, pitfall);
    }
}

/* Only the labels that are used, so that a guide does not speak of a GPU that it never saw. */
static void write_evidence(Document *document, const GPtrArray *statements, const char *versions)
{
    bool is_used[SEEN_COUNT] = {0};
    FOR_EACH (const Statement, statement, statements)
        is_used[statement->seen] |= statement->kind != STATEMENT_UNTRIED;
    document_block(document, BLOCK_SECTION, HEADING_EVIDENCE);
    document_paragraph(
        document,
        "offcheck built small test programs, each in several variants, with %s. The "
        "flags to use are the commonest in the tests that did not fail, without those "
        "that name folders. A variant is named by its settings, as in "
        "\"link: shared\". The causes and fixes come from offcheck's catalogue, and this "
        "run tested a fix only where a variant is said to work or build.",
        versions);
    document_paragraph(document, "Each result ends in one of these labels:");
    write_labels(document, is_used);
}

static void write_introduction(Document *document, const Run *run, const GPtrArray *judgements)
{
    DeviceCounts devices = notes_count_devices(judgements);
    document_paragraph(document, "This guide comes from %s run of small test programs. %s",
                       run->complete ? "a" : "an incomplete",
                       devices.on_gpu     ? "Their kernels ran on a GPU."
                       : devices.emulated ? "Their kernels ran on an emulated GPU, not a real one."
                       : devices.on_host_plugin
                           ? "Their kernels ran on the CPU, through LLVM's host plugin."
                           : "None of their kernels was seen to run on a GPU.");
}

static Section *section_for(Arena *arena, GPtrArray *sections, const char *title)
{
    FOR_EACH (Section, section, sections)
        if (g_str_equal(section->title, title))
            return section;
    Section *section = ARENA_NEW(arena, Section);
    *section = (Section){title, arena_list(arena)};
    list_add(sections, section);
    return section;
}

static const char *name_of(const GPtrArray *judgements)
{
    return ((const Judgement *)judgements->pdata[0])->cell->case_name;
}

static int by_topic(const void *left, const void *right, void *topics)
{
    guint first = topics_find(topics, name_of(*(const GPtrArray *const *)left)).rank;
    guint second = topics_find(topics, name_of(*(const GPtrArray *const *)right)).rank;
    return (first > second) - (first < second);
}

static GPtrArray *make_sections(Arena *arena, const GPtrArray *judgements, const GPtrArray *topics)
{
    Grouping by_case = grouping_new(arena);
    FOR_EACH (const Judgement, judgement, judgements)
        grouping_add(&by_case, judgement->cell->case_name, judgement);
    g_ptr_array_sort_with_data(by_case.groups, by_topic, (void *)topics);
    GPtrArray *sections = arena_list(arena);
    FOR_EACH (const GPtrArray, own, by_case.groups) {
        const char *name = name_of(own);
        const Topic *topic = topics_find(topics, name).topic;
        const char *title =
            topic ? topic->title
                  : arena_printf(arena, "Other cases: %.*s", (int)strcspn(name, "/"), name);
        g_ptr_array_extend(section_for(arena, sections, title)->statements,
                           statements_make(arena, own), NULL, NULL);
    }
    return sections;
}

Document *guide_document(Arena *arena, const Report *report, const Column *column,
                         const GPtrArray *topics)
{
    g_autoptr(GPtrArray) judgements = g_ptr_array_new();
    FOR_EACH (const Judgement, judgement, report->judgements)
        if (g_hash_table_lookup(report->column_of, judgement->cell->toolchain) == column)
            list_add(judgements, judgement);
    const GPtrArray *sections = make_sections(arena, judgements, topics);
    GPtrArray *statements = arena_list(arena);
    FOR_EACH (const Section, section, sections)
        g_ptr_array_extend(statements, section->statements, NULL, NULL);

    Document *document = document_new(
        arena, arena_printf(arena, GUIDE_TITLE "%s (%.10s)", column->name, report->run->started));
    const ToolchainFacts *toolchain = column->toolchains->pdata[0];
    Guide guide = {arena, document, sections, pitfalls_group(arena, statements)};
    write_introduction(document, report->run, judgements);
    write_contents(&guide);
    write_flags_to_use(&guide, judgements, toolchain->arch);
    write_main_pitfalls(&guide);
    write_message_index(&guide);
    write_topic_index(&guide);
    FOR_EACH (const Section, section, sections) {
        document_block(document, BLOCK_SECTION, section->title);
        for (StatementKind kind = 0; kind < STATEMENT_KINDS; kind++)
            write_statements(&guide, section, kind);
    }
    write_symptoms(&guide);
    write_evidence(document, statements, digest_versions(arena, toolchain));
    return document;
}

/* explain, on any bytes. Then their first line as a pattern: if that matches the rest, the rest
 * must hold one of the literals that the prefilter would look for. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/list.h"
#include "base/literals.h"
#include "base/text.h"
#include "diagnose/explain.h"
#include "sample.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static void explain_bytes(const guint8 *data, size_t size)
{
    static Arena *lasting;
    static Knowledge knowledge;
    if (!lasting) {
        lasting = arena_new();
        GPtrArray *roots = arena_list(lasting);
        list_add(roots, ".");
        if (!knowledge_load_for_logs(lasting, roots, &knowledge, NULL))
            abort();
    }
    g_autoptr(Arena) arena = arena_new();
    Explanation explanation;
    int file = memfd_create("log", 0);
    if (pwrite(file, data, size, 0) == (ssize_t)size &&
        explain_log(arena, &knowledge, file, "log", &explanation, NULL))
        json_decref(findings_to_json(explanation.findings));
    close(file);
}

static void check_literals(const guint8 *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    char *subject = text ? strchr(text, '\n') : NULL;
    if (!subject)
        return;
    *subject++ = 0;
    g_autoptr(GRegex) pattern = text_pattern(text, NULL);
    g_autoptr(GPtrArray) literals = pattern ? literals_required(text) : NULL;
    if (!literals || !g_regex_match(pattern, subject, 0, NULL))
        return;
    FOR_EACH (const char, literal, literals)
        if (strstr(subject, literal))
            return;
    abort();
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    if (is_sampled(data, size))
        explain_bytes(data, size);
    check_literals(data, size);
    return 0;
}

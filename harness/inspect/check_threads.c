/* Kernels that will run on one thread of the GPU. In doubt, there is no finding. */
#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "inspect/checks.h"
#include "inspect/ptx_threads.h"

#define OUTLINED ".omp_outlined"

static const FindingKind openmp_on_one = {
    "kernel-on-one-thread",
    "A target construct starts one thread, and nothing in these kernels starts more. That is right "
    "for a few statements, and very slow for a loop.",
    "Put 'target teams distribute parallel for' on the loop ('parallel do' in Fortran). With GCC, "
    "add "
    "'simd' and optimise, to use all lanes of a warp."};

static const FindingKind openacc_on_one = {
    "kernel-on-one-thread",
    "These kernels have one gang of one worker, and no vector loop. That is right for 'serial'. In "
    "a 'kernels' construct GCC seldom proves a loop parallel, and in a 'parallel' construct it "
    "shares out only the loops that have a 'loop' directive.",
    "Put 'acc parallel loop' on the loop. -fopt-info-optimized-omp shows which parallelism each "
    "loop gets."};

/* Whether it can be seen that no construct in all of BINARY starts threads. */
static bool never_forks(Binary *binary)
{
    static const char *const prefixes[] = {"__kmpc_fork_", "GOMP_parallel", "GOMP_teams", NULL};
    bool imports_a_runtime = false;
    FOR_EACH (const Symbol, symbol, binary_symbols(binary, SYMBOLS_DYNAMIC)) {
        imports_a_runtime |= g_str_has_prefix(symbol->name, "GOMP_target") ||
                             g_str_has_prefix(symbol->name, "__tgt_") ||
                             image_is_llvm_kernel(symbol->name);
        FOR_STRINGS (prefix, prefixes)
            if (g_str_has_prefix(symbol->name, prefix))
                return false;
    }
    return imports_a_runtime;
}

/* An OpenMP kernel is a wrapper around NAME$impl. */
static void find_in_ptx(Arena *arena, const Image *image, GPtrArray *openmp, GPtrArray *openacc)
{
    GHashTable *serial = ptx_serial_functions(arena, image->modules);
    FOR_EACH (const char, name, image->kernels)
        if (g_hash_table_contains(serial, arena_printf(arena, "%s$impl", name)))
            list_add(openmp, name);
    FOR_EACH (const char, name, image->one_worker)
        if (g_hash_table_contains(serial, name))
            list_add(openacc, name);
}

/* From 17 on, clang names the body of each teams or parallel construct after the function around
 * it. Returns the kernels that have one; NULL if there are no such names, or if one is in a
 * function that a kernel might call. A function with kernels of its own is the host's. */
static GHashTable *find_forking_kernels(Arena *arena, Binary *binary, const Image *image)
{
    GHashTable *forking = arena_table(arena);
    g_autoptr(GHashTable) on_host = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(on_host, g_strdup("main"));
    FOR_EACH (const char, name, image->kernels)
        g_hash_table_add(on_host, unit_kernel_source(name));
    FOR_EACH (const Symbol, symbol, binary_symbols(binary, SYMBOLS_STATIC)) {
        const char *suffix = strstr(symbol->name, OUTLINED);
        if (!suffix)
            continue;
        int length = (int)(suffix - symbol->name);
        const char *debug = g_strstr_len(symbol->name, length, "_debug__");
        const char *parent =
            arena_printf(arena, "%.*s", debug ? (int)(debug - symbol->name) : length, symbol->name);
        if (!image_is_llvm_kernel(parent) && !g_hash_table_contains(on_host, parent))
            return NULL;
        g_hash_table_add(forking, (char *)parent);
    }
    return g_hash_table_size(forking) > 0 ? forking : NULL;
}

typedef enum { LAUNCH_UNKNOWN, LAUNCH_ONE, LAUNCH_MANY } Launch;

/* By the ConfigurationEnvironmentTy of libomptarget's Environment.h. */
static Launch read_launch(const Image *image, const Symbol *environment)
{
    enum { MODE = 2, MOST_THREADS = 8, MOST_TEAMS = 16, SPMD = 2, SIZE_FROM_18 = 48 };
    if (!environment || environment->size != SIZE_FROM_18)
        return LAUNCH_UNKNOWN;
    Bytes bytes = binary_symbol_bytes(image->binary, environment);
    gint32 teams = (gint32)bytes_number(bytes, MOST_TEAMS, 4);
    if (teams == 1 && bytes_number(bytes, MOST_THREADS, 4) == 1)
        return LAUNCH_ONE;
    bool has_teams = teams != 1 && teams != -1;
    return has_teams || bytes_number(bytes, MODE, 1) == SPMD ? LAUNCH_MANY : LAUNCH_UNKNOWN;
}

/* A GPU's code is not read. The host's version of each kernel has the same constructs. */
static void find_in_llvm(Arena *arena, const Unit *unit, const Image *image, GPtrArray *serial)
{
    Binary *host_code = image->device == DEVICE_KIND_HOST ? image->binary : unit->binary;
    bool none_forks = never_forks(host_code);
    GHashTable *forking = find_forking_kernels(arena, host_code, image);
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Symbol, symbol, binary_symbols(image->binary, SYMBOLS_STATIC))
        g_hash_table_insert(symbols, (char *)symbol->name, symbol);
    FOR_EACH (const char, name, image->kernels) {
        const char *environment = arena_printf(arena, "%s_kernel_environment", name);
        Launch launch = read_launch(image, g_hash_table_lookup(symbols, environment));
        bool has_no_construct = none_forks || (forking && !g_hash_table_contains(forking, name));
        if (launch == LAUNCH_ONE || (launch == LAUNCH_UNKNOWN && has_no_construct))
            list_add(serial, name);
    }
}

static void report(const Unit *unit, const FindingKind *kind, const GPtrArray *kernels,
                   Findings *notes)
{
    if (kernels->len == 0)
        return;
    Arena *arena = notes->arena;
    Finding *note = findings_add(
        notes, kind, false, "%s has %u kernel%s%s that will run on one thread", unit->binary->name,
        kernels->len, text_plural(kernels->len), checks_name_sources(arena, kernels));
    note->more =
        json_own(arena, json_pack("{so}", "kernels", json_texts(arena_strings(arena, kernels))));
}

void check_threads(const Unit *unit, Findings *notes)
{
    Arena *arena = notes->arena;
    FOR_EACH (const Image, image, unit->images) {
        GPtrArray *openmp = arena_list(arena);
        GPtrArray *openacc = arena_list(arena);
        if (image->format == FORMAT_PTX)
            find_in_ptx(arena, image, openmp, openacc);
        else if (image->binary && image->producer == PRODUCER_LLVM)
            find_in_llvm(arena, unit, image, openmp);
        else if (image->binary && !unit->is_openacc && never_forks(unit->binary))
            openmp = image->kernels;
        report(unit, &openmp_on_one, openmp, notes);
        report(unit, &openacc_on_one, openacc, notes);
    }
}

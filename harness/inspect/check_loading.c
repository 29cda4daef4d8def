/* Whether the loader finds every library, and in each what is asked of it. */
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/list.h"
#include "inspect/checks.h"

enum { NAMES_SHOWN = 40 };

static const FindingKind missing = {
    "library-missing", "The loader finds no usable file of that name on the search path.",
    "Load the compiler's module, add the library's folder to LD_LIBRARY_PATH, or link with "
    "-Wl,-rpath,FOLDER."};

static const FindingKind too_old = {
    "runtime-too-old",
    "An older library is found before the one that the program was built for. LD_LIBRARY_PATH wins "
    "over DT_RUNPATH and the system, and mpirun may put its own prefix in front of it.",
    USE_OWN_LIBRARIES};

static const FindingKind not_linked = {
    "runtime-missing", "Nothing that is loaded defines the runtime's functions.",
    "Link with the compiler's driver and -fopenmp or -fopenacc, and the offload flags."};

static const FindingKind undefined = {
    "symbol-missing",
    "A library that is found is not the one that the program was linked with, or the link was told "
    "to ignore undefined symbols. The loader stops the program, at its start or at the first call.",
    "See with ldd which libraries are found, and put the right one's folder first in "
    "LD_LIBRARY_PATH."};

static const FindingKind not_executable = {
    "not-executable",
    "The file has lost its execute permission, as it does in a zip file or in some CI artifacts.",
    "Run chmod +x on it."};

static const struct {
    const char *prefix;
    RuntimeKind owner;
} interfaces[] = {
    {"__kmpc_", RUNTIME_LIBOMP}, {"__tgt_", RUNTIME_LIBOMPTARGET}, {"GOMP_", RUNTIME_LIBGOMP},
    {"GOACC_", RUNTIME_LIBGOMP}, {"acc_", RUNTIME_LIBGOMP},        {"omp_", RUNTIME_LIBOMP},
};

const char *checks_name_library(Arena *arena, const LoadedObject *loaded)
{
    if (!loaded->parent)
        return loaded->path;
    g_autofree char *folder = g_path_get_dirname(loaded->path);
    g_autofree char *real_folder = files_resolve(folder);
    g_autofree char *name = g_path_get_basename(loaded->path);
    g_autofree char *plain = g_build_filename(real_folder ? real_folder : folder, name, NULL);
    bool leads_away = !g_str_has_prefix(loaded->real_path, plain);
    return arena_printf(arena, "%s (%s%s%s%s)", plain,
                        loaded->is_preloaded ? "preloaded" : "found by ",
                        loaded->is_preloaded ? "" : loaded->found_by,
                        leads_away ? "; a link to " : "", leads_away ? loaded->real_path : "");
}

bool checks_holds_libgomp(const Binary *binary)
{
    const Section *texts = binary_section(binary, ".rodata");
    return texts && bytes_hold(texts->bytes, "\nlibgomp: ");
}

static void check_failures(const Program *program, Findings *findings)
{
    FOR_EACH (const LoadedObject, failure, program->loader->failures)
        findings_add(findings, &missing, !failure->is_preloaded, "%s, which %s %s, %s%s",
                     failure->name, failure->is_preloaded ? "LD_PRELOAD" : failure->parent->name,
                     failure->is_preloaded ? "names" : "needs",
                     failure->trouble ? "cannot be loaded: " : "is not found",
                     failure->trouble ? failure->trouble : "");
}

static void check_versions(const Program *program, const LoadedObject *user, Findings *findings)
{
    FOR_EACH (const char, name, user->dynamic->needed) {
        const LoadedObject *library = g_hash_table_lookup(program->loader->by_name, name);
        if (!library || !library->binary || library->dynamic->versions->len == 0)
            continue;
        g_autoptr(GPtrArray) lacking = g_ptr_array_new();
        FOR_EACH (const VersionNeed, need, user->dynamic->version_needs)
            if (g_str_equal(need->library, name) &&
                !strings_contain(library->dynamic->versions, need->version))
                list_add(lacking, need->version);
        if (lacking->len > 0)
            findings_add(findings, &too_old, true, "%s lacks version %s, which %s needs",
                         checks_name_library(findings->arena, library),
                         findings_name_some(findings->arena, lacking, NAMES_SHOWN), user->name);
    }
}

/* libomp stands in for libgomp where a system aliases it, and both define omp_*. */
static RuntimeKind owner_of(const Program *program, const char *symbol)
{
    for (size_t i = 0; i < G_N_ELEMENTS(interfaces); i++) {
        if (!g_str_has_prefix(symbol, interfaces[i].prefix))
            continue;
        bool is_libgomps = *symbol == 'o' && !program_runtime(program, RUNTIME_LIBOMP);
        return is_libgomps ? RUNTIME_LIBGOMP : interfaces[i].owner;
    }
    return RUNTIME_NONE;
}

/* USER's imports of OWNER's functions that nothing defines, sorted. */
static GPtrArray *unresolved_imports(const Program *program, const LoadedObject *user,
                                     RuntimeKind owner, bool weak)
{
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Symbol, symbol, binary_symbols(user->binary, SYMBOLS_DYNAMIC))
        if (!symbol->defined && symbol->weak == weak && owner_of(program, symbol->name) == owner &&
            !loader_provider(program->loader, symbol->name))
            list_add(names, symbol->name);
    strings_sort(names);
    return names;
}

/* libomptarget up to 19 imports from libomp weakly, and calls with no null check. */
static void report_imports(const Program *program, const LoadedObject *user, RuntimeKind owner,
                           bool weak, Findings *findings)
{
    g_autoptr(GPtrArray) names = unresolved_imports(program, user, owner, weak);
    if (names->len == 0)
        return;
    const LoadedObject *first = program->loader->scope->pdata[0];
    const LoadedObject *runtime = program_runtime(program, owner);
    const char *listed = findings_name_some(findings->arena, names, NAMES_SHOWN);
    /* Binding is lazy, and this is the only call that every program makes. */
    bool certain = strings_contain(names, "__kmpc_get_target_offload");
    if (runtime)
        findings_add(findings, &too_old, certain, "%s lacks %s, which %s imports%s",
                     checks_name_library(findings->arena, runtime), listed, user->name,
                     weak ? " weakly: a call will jump to address 0, and ldd -r does not report it"
                          : "");
    else if (first->dynamic->interpreter && program->loader->failures->len == 0)
        findings_add(findings, &not_linked, certain, "%s imports %s, but no %s is loaded",
                     user->name, listed, runtime_kind_names[owner]);
}

/* A link that was told to ignore undefined symbols may not even import the runtime's functions. */
static void check_runtime_is_there(const Program *program, const Unit *unit, Findings *findings)
{
    const LoadedObject *first = program->loader->scope->pdata[0];
    if (unit->images->len == 0 || !first->dynamic->interpreter || program->loader->failures->len)
        return;
    bool is_gcc = ((const Image *)unit->images->pdata[0])->producer == PRODUCER_GCC;
    RuntimeKind kind = is_gcc ? RUNTIME_LIBGOMP : RUNTIME_LIBOMPTARGET;
    const char *entry = is_gcc ? "GOMP_offload_register_ver" : "__tgt_register_lib";
    if (!program_runtime(program, kind) && !binary_imports(unit->binary, entry) &&
        !(is_gcc && checks_holds_libgomp(unit->binary)))
        findings_add(findings, &not_linked, true, "%s has device code, but no %s is loaded",
                     unit->binary->name, runtime_kind_names[kind]);
}

/* The parts of glibc import from the loader that came with them, which may not be the one seen
 * here. */
static bool is_part_of_glibc(const LoadedObject *loaded)
{
    FOR_EACH (const VersionNeed, need, loaded->dynamic->version_needs)
        if (g_str_equal(need->version, "GLIBC_PRIVATE"))
            return true;
    return false;
}

static bool all_exports_are_known(const Program *program)
{
    FOR_EACH (const LoadedObject, loaded, program->loader->scope)
        if (loaded->binary->sections->len == 0)
            return false;
    return program->loader->failures->len == 0;
}

/* The imports of the files that it starts with, other than those of the runtimes' functions. */
static void check_other_imports(const Program *program, Findings *findings)
{
    for (guint i = 0; i < program->files->len; i++) {
        const LoadedObject *user = program->loader->scope->pdata[i];
        if (is_part_of_glibc(user) || runtime_kind_of(user) != RUNTIME_NONE)
            continue;
        g_autoptr(GPtrArray) names = unresolved_imports(program, user, RUNTIME_NONE, false);
        if (names->len > 0)
            findings_add(findings, &undefined, false,
                         "%s imports %s, which nothing that is loaded defines", user->name,
                         findings_name_some(findings->arena, names, NAMES_SHOWN));
    }
}

static void check_mode(const LoadedObject *first, Findings *findings)
{
    struct stat status;
    if (!first->dynamic->soname && stat(first->path, &status) == 0 && S_ISREG(status.st_mode) &&
        !(status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)))
        findings_add(findings, &not_executable, true, "%s has no execute permission", first->name);
}

void check_loading(const Program *program, Findings *findings)
{
    const LoadedObject *first = program->loader->scope->pdata[0];
    guint before = findings->list->len;
    if (program_is_native(program))
        check_failures(program, findings);
    FOR_EACH (const LoadedObject, user, program->loader->scope) {
        check_versions(program, user, findings);
        for (RuntimeKind owner = RUNTIME_LIBOMP; owner <= RUNTIME_LIBOMPTARGET; owner++)
            report_imports(program, user, owner, false, findings);
        if (runtime_kind_of(user) == RUNTIME_LIBOMPTARGET)
            report_imports(program, user, RUNTIME_LIBOMP, true, findings);
    }
    FOR_EACH (const Unit, unit, program->units)
        check_runtime_is_there(program, unit, findings);
    /* A library that is too old lacks symbols as well, and has been named. */
    if (first->dynamic->interpreter && findings->list->len == before &&
        all_exports_are_known(program))
        check_other_imports(program, findings);
    if (first->dynamic->interpreter || first->binary->header.e_type == ET_EXEC)
        check_mode(first, findings);
}

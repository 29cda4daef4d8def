#include "inspect/loader.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/host.h"
#include "base/list.h"
#include "inspect/system.h"

#define DEFAULT_FOLDERS                                                                            \
    "/lib/" HOST_MULTIARCH ":/usr/lib/" HOST_MULTIARCH ":/lib64:/usr/lib64:/lib:/usr/lib"

static const LoadedObject *program_of(const Loader *loader)
{
    return loader->scope->pdata[0];
}

/* For the program, $ORIGIN is where its links lead; for a library, where it was found. */
static const char *expand(const Loader *loader, const LoadedObject *owner, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(owner->parent ? owner->path : owner->real_path);
    g_autofree char *origin =
        *folder == '/' ? g_strdup(folder) : g_canonicalize_filename(folder, NULL);
    const char *lib = files_is_folder("/usr/lib/" HOST_MULTIARCH) ? "lib/" HOST_MULTIARCH : "lib64";
    const char *const tokens[][2] = {
        {"${ORIGIN}", origin}, {"$ORIGIN", origin}, {"${LIB}", lib}, {"$LIB", lib}};
    g_autoptr(GString) expanded = g_string_new("");
    while (*text) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(tokens) && !g_str_has_prefix(text, tokens[i][0]))
            i++;
        bool is_token = i < G_N_ELEMENTS(tokens);
        g_string_append_len(expanded, is_token ? tokens[i][1] : text, is_token ? -1 : 1);
        text += is_token ? strlen(tokens[i][0]) : 1;
    }
    return arena_text(loader->arena, expanded->len ? expanded->str : ".");
}

static const char *identity_of(const Loader *loader, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return NULL;
    return arena_printf(loader->arena, "/%ju:%ju", (uintmax_t)status.st_dev,
                        (uintmax_t)status.st_ino);
}

static void remember(Loader *loader, const char *name, const LoadedObject *loaded)
{
    if (name && !g_hash_table_contains(loader->by_name, name))
        g_hash_table_insert(loader->by_name, (char *)name, (void *)loaded);
}

static void admit(Loader *loader, LoadedObject *loaded, Binary *binary)
{
    const char *real = arena_own(loader->arena, files_resolve(loaded->path), g_free);
    loaded->real_path = real ? real : loaded->path;
    loaded->binary = binary;
    loaded->dynamic = dynamic_of(binary);
    list_add(loader->scope, loaded);
    remember(loader, identity_of(loader, loaded->path), loaded);
    remember(loader, loaded->dynamic->soname, loaded);
}

/* Returns what ends the search: REQUEST, filled in; or the same file under another name. */
static const LoadedObject *try_file(Loader *loader, LoadedObject *request, const char *path,
                                    const char *found_by)
{
    const char *identity = path ? identity_of(loader, path) : NULL;
    if (!identity || g_hash_table_contains(loader->by_name, identity))
        return identity ? g_hash_table_lookup(loader->by_name, identity) : NULL;
    g_autoptr(GError) cause = NULL;
    Binary *binary = binary_open(loader->arena, path, &cause);
    const GElf_Ehdr *wanted = &program_of(loader)->binary->header;
    if (binary && (binary->header.e_machine != wanted->e_machine ||
                   binary->header.e_ident[EI_CLASS] != wanted->e_ident[EI_CLASS]))
        return NULL;
    request->path = path;
    request->found_by = found_by;
    if (binary && binary->header.e_type == ET_DYN)
        admit(loader, request, binary);
    else
        request->trouble = binary ? arena_printf(loader->arena, "%s is not a shared library", path)
                                  : arena_text(loader->arena, cause->message);
    return request;
}

static const LoadedObject *try_folder(Loader *loader, LoadedObject *request,
                                      const LoadedObject *owner, const char *folder,
                                      const char *found_by)
{
    const char *path =
        arena_printf(loader->arena, "%s/%s", expand(loader, owner, folder), request->name);
    return try_file(loader, request, path, found_by);
}

static const LoadedObject *try_path(Loader *loader, LoadedObject *request, const char *path,
                                    const char *found_by)
{
    g_auto(GStrv) folders = g_strsplit_set(path ? path : "", ":;", -1);
    const LoadedObject *found = NULL;
    FOR_STRINGS (folder, folders)
        found = found ? found : try_folder(loader, request, program_of(loader), folder, found_by);
    return found;
}

static const LoadedObject *try_own_path(Loader *loader, LoadedObject *request,
                                        const LoadedObject *owner, bool is_runpath)
{
    const LoadedObject *found = NULL;
    FOR_EACH (const char, folder, owner->dynamic->search)
        if (!found && owner->dynamic->is_runpath == is_runpath)
            found =
                try_folder(loader, request, owner, folder, is_runpath ? "DT_RUNPATH" : "DT_RPATH");
    return found;
}

static const LoadedObject *search(Loader *loader, LoadedObject *request)
{
    const LoadedObject *asker = request->parent;
    if (strchr(request->name, '/'))
        return try_file(loader, request, expand(loader, asker, request->name), "its path");
    const LoadedObject *found = NULL;
    for (const LoadedObject *owner = asker; owner && !found && !asker->dynamic->is_runpath;
         owner = owner->parent)
        found = try_own_path(loader, request, owner, false);
    if (!found)
        found = try_path(loader, request, loader->setting.library_path, "LD_LIBRARY_PATH");
    if (!found)
        found = try_own_path(loader, request, asker, true);
    if (!found)
        found = try_file(loader, request, g_hash_table_lookup(system_libraries(), request->name),
                         "the system");
    return found ? found : try_path(loader, request, DEFAULT_FOLDERS, "the system");
}

static const LoadedObject *load(Loader *loader, const LoadedObject *asker, const char *name,
                                bool is_preloaded)
{
    const LoadedObject *found = g_hash_table_lookup(loader->by_name, name);
    if (found)
        return found;
    LoadedObject *request = ARENA_NEW(loader->arena, LoadedObject);
    *request = (LoadedObject){
        .name = arena_text(loader->arena, name), .parent = asker, .is_preloaded = is_preloaded};
    found = search(loader, request);
    if (found && found->binary)
        remember(loader, request->name, found);
    return found ? found : request;
}

static void require(Loader *loader, const LoadedObject *asker, const char *name, bool is_preloaded)
{
    const LoadedObject *loaded = load(loader, asker, name, is_preloaded);
    if (!loaded->binary && !g_ptr_array_find(loader->failures, loaded, NULL)) {
        list_add(loader->failures, loaded);
        remember(loader, loaded->name, loaded);
    }
}

/* Breadth first; the scope grows as it is walked. */
static void load_needs(Loader *loader, guint first)
{
    for (guint i = first; i < loader->scope->len; i++) {
        const LoadedObject *asker = loader->scope->pdata[i];
        FOR_EACH (const char, name, asker->dynamic->needed)
            require(loader, asker, name, false);
    }
}

static void preload(Loader *loader, const char *list)
{
    g_auto(GStrv) names = g_strsplit_set(list ? list : "", ": \t\n", -1);
    FOR_STRINGS (name, names)
        if (*name)
            require(loader, program_of(loader), name, true);
}

Loader *loader_start(Arena *arena, const LoaderSetting *setting, Binary *program)
{
    Loader *loader = ARENA_NEW(arena, Loader);
    *loader = (Loader){arena, *setting, arena_list(arena), arena_list(arena), arena_table(arena)};
    LoadedObject *first = ARENA_NEW(arena, LoadedObject);
    *first = (LoadedObject){.name = program->name, .path = program->name};
    admit(loader, first, program);
    if (first->dynamic->interpreter) {
        g_autofree char *for_everyone = NULL;
        g_file_get_contents("/etc/ld.so.preload", &for_everyone, NULL, NULL);
        preload(loader, setting->preload);
        preload(loader, for_everyone);
        require(loader, first, first->dynamic->interpreter, false);
    }
    load_needs(loader, 0);
    return loader;
}

const LoadedObject *loader_open(Loader *loader, const LoadedObject *asker, const char *name)
{
    guint before = loader->scope->len;
    const LoadedObject *loaded = load(loader, asker, name, false);
    load_needs(loader, before);
    return loaded;
}

void loader_open_needs(Loader *loader, Binary *binary)
{
    LoadedObject *asker = ARENA_NEW(loader->arena, LoadedObject);
    *asker = (LoadedObject){.name = binary->name,
                            .path = program_of(loader)->real_path,
                            .parent = program_of(loader),
                            .binary = binary,
                            .dynamic = dynamic_of(binary)};
    guint before = loader->scope->len;
    FOR_EACH (const char, name, asker->dynamic->needed)
        require(loader, asker, name, false);
    load_needs(loader, before);
}

const LoadedObject *loader_provider(const Loader *loader, const char *symbol)
{
    FOR_EACH (const LoadedObject, loaded, loader->scope)
        if (binary_export(loaded->binary, symbol))
            return loaded;
    return NULL;
}

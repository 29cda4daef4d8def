/* Works out what glibc's loader would load for a program, in its order, without running any of it.
 *
 * A name is sought among what is loaded already; then in DT_RPATH of the file that asks and of
 * those that led to it, unless that file has DT_RUNPATH; in LD_LIBRARY_PATH; in DT_RUNPATH; in the
 * cache; and in the default folders. */
#pragma once

#include "inspect/dynamic.h"

/* LD_LIBRARY_PATH and LD_PRELOAD. Either may be NULL. */
typedef struct {
    const char *library_path, *preload;
} LoaderSetting;

typedef struct LoadedObject {
    const char *name; /* what was asked for */
    const char *path; /* NULL if it was not found */
    const char *real_path;
    const char *found_by; /* "LD_LIBRARY_PATH", and so on */
    const char *trouble;  /* why the file at `path` cannot be loaded, or NULL */
    const struct LoadedObject *parent;
    bool is_preloaded;
    Binary *binary; /* NULL, like `dynamic`, unless it was loaded */
    const DynamicInfo *dynamic;
} LoadedObject;

typedef struct {
    Arena *arena;
    LoaderSetting setting;
    GPtrArray
        *scope; /* LoadedObject, in the order in which symbols are sought; the program first */
    GPtrArray *failures; /* LoadedObject: needed, and not found or not loadable */
    GHashTable
        *by_name; /* every name that was asked for, soname and file identity, to its LoadedObject */
} Loader;

/* Loads PROGRAM, which may also be a shared library, with all that it needs. */
Loader *loader_start(Arena *arena, const LoaderSetting *setting, Binary *program);

/* As dlopen(NAME) in ASKER would. A NAME that cannot be loaded is not added to the failures. */
const LoadedObject *loader_open(Loader *loader, const LoadedObject *asker, const char *name);

/* Loads the libraries that BINARY needs, as when a runtime has written it to a file and opens it.
 */
void loader_open_needs(Loader *loader, Binary *binary);

/* The first file in scope that exports SYMBOL, or NULL. */
const LoadedObject *loader_provider(const Loader *loader, const char *symbol);

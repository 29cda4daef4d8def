/* A program as it would be in memory: its own files, and what its runtimes would open by name. */
#pragma once

#include "inspect/loader.h"
#include "inspect/unit.h"

/* Identified by what a file exports, since its name may mislead. */
typedef enum {
    RUNTIME_NONE,
    RUNTIME_LIBOMP,
    RUNTIME_LIBGOMP,
    RUNTIME_LIBOMPTARGET,
    RUNTIME_PLUGIN,
    RUNTIME_DRIVER,
} RuntimeKind;
extern const char *const runtime_kind_names[];

RuntimeKind runtime_kind_of(const LoadedObject *loaded);
RuntimeKind runtime_kind_by_name(const char *name);

/* What a runtime needs in order to use one kind of device. */
typedef struct {
    const LoadedObject *runtime;
    DeviceKind device;
    const LoadedObject *file; /* NULL if it is built into the runtime */
    bool is_left_out;         /* the runtime was built without it */
} Plugin;

typedef struct {
    Arena *arena;
    Loader *loader;
    GPtrArray *files;   /* Unit: the program, and each library that it starts with */
    GPtrArray *units;   /* Unit: those of the files that have OpenMP or OpenACC kernels */
    GPtrArray *plugins; /* Plugin */
} Program;

/* OPENED are the paths of libraries that it will open itself; may be NULL. Fails only if the device
 * code in one of its files is damaged. */
Program *program_load(Arena *arena, const LoaderSetting *setting, const Unit *own, Strings opened,
                      GError **error);

const LoadedObject *program_runtime(const Program *program, RuntimeKind kind);

/* False for an ordinary program, with no device code and no OpenMP runtime. */
bool program_uses_a_runtime(const Program *program);

/* If it is for another processor, what it lacks here says nothing about its own machine. */
bool program_is_native(const Program *program);

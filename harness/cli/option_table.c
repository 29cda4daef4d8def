#include "cli/option_table.h"

#include "base/list.h"

#define TEXT(member) G_OPTION_ARG_FILENAME, offsetof(Options, member)
#define TEXTS(member) G_OPTION_ARG_FILENAME_ARRAY, offsetof(Options, member)
#define NUMBER(member) G_OPTION_ARG_INT, offsetof(Options, member)
#define SWITCH(member) G_OPTION_ARG_NONE, offsetof(Options, member), NULL

static const struct {
    const char *name;
    char letter;
    GOptionArg type;
    size_t offset;
    const char *value, *help;
} shared[] = {
    {"toolchain", 0, TEXTS(toolchains), "NAME",
     "Use this toolchain; repeatable (default: every installed one)"},
    {"case", 0, TEXTS(cases), "GLOB", "Select the cases that match; repeatable. * also matches /"},
    {"tag", 0, TEXTS(tags), "TAG", "Select the cases that have this tag; repeatable"},
    {"root", 0, TEXTS(roots), "DIR",
     "Also read your own cases, toolchains and expectations from DIR; repeatable"},
    {"out", 0, TEXT(out), "DIR", "Write to this folder, which must be new or empty"},
    {"jobs", 'j', NUMBER(jobs), "N", "Run up to N commands at once (default: one for each CPU)"},
    {"arch", 0, TEXTS(archs), "ARCH",
     "Build for this GPU, such as sm_90 or gfx90a (default: this node's, or the toolchain's)"},
    {"repeat", 0, NUMBER(repeats), "N", "Run each program N times, to find intermittent failures"},
    {"emulate", 0, SWITCH(emulate), "Run kernels on offcheck's software device instead of a GPU"},
    {"verbose", 'v', SWITCH(verbose), "Also print every case, expected failure and skip"},
    {"require-device", 0, SWITCH(require_device), "Exit 3 unless kernels were seen on a real GPU"},
    {"no-skip", 0, SWITCH(no_skip), "Exit 3 if anything was skipped"},
    {"no-faults", 0, SWITCH(no_faults),
     "On a GPU, do not run the programs whose kernels may fault on purpose"},
    {"keep", 0, SWITCH(keep), "Keep all build products, not only those of unexpected results"},
    {"shard", 0, TEXT(shard), "I/N", "Split the run into N parts, and run part I (from 1)"},
    {"resume", 0, SWITCH(resume), "Finish the run in --out, or start it if there is none"},
    {"slurm", 0, SWITCH(slurm), "Submit the run as Slurm jobs, wait, and merge their results"},
    {"shards", 0, NUMBER(shards), "N", "With --slurm: split the run into N jobs (default: 4)"},
    {"nodes", 0, TEXT(nodes), "A,B", "With --slurm: run everything on each of these nodes"},
    {"sbatch", 0, TEXTS(sbatch), "OPTIONS", "With --slurm: pass these to sbatch; repeatable"},
    {"setup", 0, SWITCH(setup), "First download whatever is missing for --toolchain"},
    {"yes", 'y', SWITCH(yes), "Do not ask before downloading"},
    {"cells", 0, SWITCH(cells), "Also list each case's cells: the ways in which it is built"},
    {"json", 0, SWITCH(json), "Print JSON instead of text"},
    {"exercise", 0, SWITCH(exercise), "Also launch an empty kernel on each NVIDIA GPU"},
};

/* Where a shared option means something else to one command. */
static const struct {
    const char *command, *name, *value, *help;
} special[] = {
    {"accept", "out", "FILE", "Write to this new file (default: standard output)"},
    {"adopt", "out", "ROOT", "Write the cases to ROOT/cases, for use with --root ROOT"},
    {"bisect", "out", "DIR", "Keep the runs in this folder, which must be new or empty"},
    {"bundle", "toolchain", "NAME", "Build with this toolchain; exactly one is required"},
    {"diff", "out", "FILE", "Write to this file; its extension selects the format"},
    {"doctor", "toolchain", "NAME",
     "Use the environment that 'offcheck exec' gives this toolchain"},
    {"exec", "toolchain", "NAME", "Use this toolchain's compilers; exactly one is required"},
    {"guide", "out", "DIR", "Write the guides to this folder (default: the run's folder)"},
    {"guide", "toolchain", "NAME", "Write only this toolchain's guide; repeatable"},
    {"history", "out", "FILE", "Write the page to this file (default: history.html)"},
    {"inspect", "arch", "ARCH",
     "Check the device code against this GPU, such as sm_90 (default: this node's)"},
    {"inspect", "toolchain", "NAME", "Look for libraries where this toolchain's programs would"},
    {"new", "out", "ROOT", "Write the case to ROOT/cases, for use with --root ROOT"},
    {"new", "toolchain", "NAME", "Build and run with this toolchain; give at most one"},
    {"report", "out", "DIR",
     "Write the reports to this new or empty folder (default: update those of the run)"},
    {"run", "out", "DIR", "Write the run to this new or empty folder (default: one in reports/)"},
    {"toolchains", "out", "ROOT", "With --detect: write the files to ROOT/toolchains"},
    {"toolchains", "toolchain", "NAME", "List only this toolchain; repeatable"},
};

static void specialise(const Command *command, GOptionEntry *entry)
{
    for (size_t i = 0; i < G_N_ELEMENTS(special); i++) {
        if (g_str_equal(special[i].command, command->name) &&
            g_str_equal(special[i].name, entry->long_name)) {
            entry->description = special[i].help;
            entry->arg_description = special[i].value;
        }
    }
}

const GOptionEntry *option_table(Arena *arena, const Command *command, Options *options)
{
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    g_auto(GStrv) wanted = g_strsplit(command->options, " ", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        GOptionEntry entry = {.long_name = shared[i].name,
                              .short_name = shared[i].letter,
                              .arg = shared[i].type,
                              .arg_data = G_STRUCT_MEMBER_P(options, shared[i].offset),
                              .description = shared[i].help,
                              .arg_description = shared[i].value};
        specialise(command, &entry);
        if (g_strv_contains((Strings)wanted, entry.long_name))
            g_array_append_val(entries, entry);
    }
    for (const GOptionEntry *own = command->own_options; own && own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    return arena_own(arena, g_array_free(entries, FALSE), g_free);
}

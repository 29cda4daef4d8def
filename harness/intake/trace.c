/* With -f -ttt, each line is "PID TIME CALL(ARGUMENTS) = RESULT". A call during which another
 * process did something comes in two lines. So a child's lines may come before the result of the
 * fork that names it. They are held back until then, as it inherits its folder from its parent.
 *
 * strace's -z would spare us both the halves and the failed calls, but 6.1 garbles lines with it.
 */
#include "intake/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/environment.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "intake/sandbox.h"

#define PROCESS_CALLS "trace=execve,?fork,?vfork,clone,?clone3,chdir,fchdir,?dup2"
#define FILE_CALLS                                                                                 \
    ",?open,openat,?creat,truncate,?rename,?renameat,renameat2,?unlink,unlinkat,"                  \
    "?mkdir,mkdirat,?rmdir,?link,linkat,?symlink,symlinkat,?mknod,mknodat,"                        \
    "?chmod,fchmodat,?chown,fchownat,utimensat"

/* What the sandbox answers. */
#define DENIED " = -1 EACCES "

#define UNFINISHED " <unfinished ...>\n"
#define RESUMED " resumed>"

/* The longest word that the kernel takes in an argv. */
#define LONGEST_WORD "131072"

typedef struct {
    const char *folder, *input;
    bool has_left;          /* its program went to a folder by an absolute name */
    const char *unfinished; /* the first half of a call */
    TracedCommand *running;
    GPtrArray *own; /* the TracedCommand that it has been itself, which all end with it */
} TracedProcess;

typedef struct {
    Arena *arena;
    const char *root;
    GPtrArray *programs;
    GHashTable *processes; /* by number */
    GHashTable *held;      /* by number: lines */
} TraceReader;

typedef struct {
    void *pid;
    double time;
    const char *arguments; /* from after the bracket, to the line's end */
    bool is_denied;
} SystemCall;

static void read_line(TraceReader *reader, const char *line);

/* The next text from *AT on that stands between OPEN and CLOSE, or NULL. *AT moves past it. */
static const char *next_between(Arena *arena, const char **at, char open, char close)
{
    const char *start = strchr(*at, open);
    const char *end = start ? start + 1 : "";
    while (*end && *end != close)
        end += end[0] == '\\' && end[1] ? 2 : 1;
    if (!*end)
        return NULL;
    *at = end + 1;
    g_autofree char *escaped = g_strndup(start + 1, (gsize)(end - start - 1));
    g_autofree char *text = g_strcompress(escaped);
    return arena_text(arena, text);
}

static Strings next_list(Arena *arena, const char **at)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    *at += strcspn(*at, "[");
    for (const char *item; (*at)[strcspn(*at, "\"]")] == '"';) {
        if (!(item = next_between(arena, at, '"', '"')))
            break;
        list_add(items, item);
    }
    *at += strcspn(*at, "]");
    return arena_strings(arena, items);
}

static void read_execve(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    Arena *arena = reader->arena;
    const char *program = next_between(arena, &call.arguments, '"', '"');
    Strings argv = next_list(arena, &call.arguments);
    if (!program || !argv[0])
        return;
    TracedCommand *traced = ARENA_NEW(arena, TracedCommand);
    *traced = (TracedCommand){.parent = process->running,
                              .program = files_absolute(arena, process->folder, program),
                              .argv = argv,
                              .env = next_list(arena, &call.arguments),
                              .folder = process->folder,
                              .input = process->input,
                              .started = call.time,
                              .opened = arena_list(arena)};
    process->running = traced;
    process->has_left = false;
    list_add(process->own, traced);
    list_add(reader->programs, traced);
}

static void add_process(TraceReader *reader, void *pid, TracedProcess inherited)
{
    TracedProcess *process = ARENA_NEW(reader->arena, TracedProcess);
    *process = inherited;
    process->unfinished = NULL;
    process->own = arena_list(reader->arena);
    g_hash_table_insert(reader->processes, pid, process);
}

static void read_fork(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    const char *result = strrchr(call.arguments, '=');
    void *pid = GSIZE_TO_POINTER(result ? strtoul(result + 1, NULL, 10) : 0);
    add_process(reader, pid, *process);
    const GPtrArray *held = g_hash_table_lookup(reader->held, pid);
    g_hash_table_remove(reader->held, pid);
    for (guint i = 0; held && i < held->len; i++)
        read_line(reader, held->pdata[i]);
}

/* As the kernel does, it follows links: ".." from there is not ".." from the name. */
static void enter(TraceReader *reader, TracedProcess *process, const char *name)
{
    if (!name)
        return;
    process->has_left |= *name == '/';
    process->folder = files_locate_folder(reader->arena, process->folder, name);
}

static void read_chdir(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    enter(reader, process, next_between(reader->arena, &call.arguments, '"', '"'));
}

static void read_fchdir(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    enter(reader, process, next_between(reader->arena, &call.arguments, '<', '>'));
}

static void read_dup2(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    const char *path = next_between(reader->arena, &call.arguments, '<', '>');
    if (path && g_str_has_prefix(call.arguments, ", 0"))
        process->input = files_is_regular(path) ? path : NULL;
}

/* Notes the call's next path, which may follow the descriptor of its folder, and moves past it. */
static OpenedFile *add_file(TraceReader *reader, TracedProcess *process, SystemCall *call)
{
    Arena *arena = reader->arena;
    call->arguments += strspn(call->arguments, ", ");
    const char *folder = g_ascii_isdigit(*call->arguments)
                             ? next_between(arena, &call->arguments, '<', '>')
                             : process->folder;
    const char *name = next_between(arena, &call->arguments, '"', '"');
    OpenedFile *file = ARENA_NEW(arena, OpenedFile);
    if (!name || !folder || *folder != '/' || !process->running ||
        strstr(call->arguments, "O_DIRECTORY") || strstr(call->arguments, "O_TMPFILE"))
        return file;
    file->path = files_absolute(arena, folder, name);
    file->by_absolute_name =
        *name == '/' || process->has_left || !files_below(process->folder, folder);
    file->is_denied = call->is_denied;
    g_autofree char *found = g_strconcat(reader->root ? reader->root : "", file->path, NULL);
    file->modified = files_modified(found);
    list_add(process->running->opened, file);
    return file;
}

static void read_open(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    OpenedFile *file = add_file(reader, process, &call);
    g_autofree char *flags = g_strndup(call.arguments, strcspn(call.arguments, ")"));
    file->may_write = !strstr(flags, "O_RDONLY");
    file->is_new = strstr(flags, "O_EXCL");
    file->replaces = file->is_new || strstr(flags, "O_WRONLY") || strstr(flags, "O_TRUNC");
}

static void read_replace(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    OpenedFile *file = add_file(reader, process, &call);
    file->may_write = file->replaces = true;
}

static void read_make(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    OpenedFile *file = add_file(reader, process, &call);
    file->may_write = file->replaces = file->is_new = true;
}

/* The first path is only what the new name stands for. */
static void read_link(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    next_between(reader->arena, &call.arguments, '"', '"');
    read_replace(reader, process, call);
}

/* Of a file's mode, owner or times. */
static void read_change(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    add_file(reader, process, &call)->may_write = true;
}

static void read_unlink(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    OpenedFile *file = add_file(reader, process, &call);
    file->may_write = file->replaces = file->removes = true;
}

static void read_rename(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    OpenedFile *from = add_file(reader, process, &call);
    from->may_write = from->removes = true;
    read_replace(reader, process, call);
}

static void end(TraceReader *reader, TracedProcess *process, SystemCall call, Ending ending)
{
    FOR_EACH (TracedCommand, traced, process->own) {
        traced->ending = ending;
        traced->ending.seconds = call.time - traced->started;
    }
    g_hash_table_remove(reader->processes, call.pid);
}

static void read_exit(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    end(reader, process, call, (Ending){END_EXITED, (int)strtol(call.arguments, NULL, 10), 0});
}

static void read_kill(TraceReader *reader, TracedProcess *process, SystemCall call)
{
    g_autofree char *name = g_strndup(call.arguments, strcspn(call.arguments, " "));
    end(reader, process, call, (Ending){END_SIGNALED, signals_number(name), 0});
}

/* The whole call, once TEXT completes it and if it succeeded or was denied; or else "". */
static char *complete_call(Arena *arena, TracedProcess *process, const char *text)
{
    if (g_str_has_suffix(text, UNFINISHED)) {
        process->unfinished =
            arena_printf(arena, "%.*s", (int)(strlen(text) - strlen(UNFINISHED)), text);
        return g_strdup("");
    }
    const char *result = g_strrstr(text, " = ");
    if (result && !g_str_has_prefix(result, DENIED) &&
        (g_str_has_prefix(result, " = -1 ") || g_str_has_prefix(result, " = ?")))
        return g_strdup("");
    const char *rest = g_str_has_prefix(text, "<... ") ? strstr(text, RESUMED) : NULL;
    return rest && process->unfinished
               ? g_strconcat(process->unfinished, rest + strlen(RESUMED), NULL)
               : g_strdup(text);
}

static const struct {
    const char *start;
    void (*read)(TraceReader *reader, TracedProcess *process, SystemCall call);
    bool is_on_file;
} calls[] = {
    {"openat(", read_open, true},
    {"open(", read_open, true},
    {"creat(", read_replace, true},
    {"truncate(", read_replace, true},
    {"unlink(", read_unlink, true},
    {"unlinkat(", read_unlink, true},
    {"rename(", read_rename, true},
    {"renameat(", read_rename, true},
    {"renameat2(", read_rename, true},
    {"rmdir(", read_unlink, true},
    {"mkdir(", read_make, true},
    {"mkdirat(", read_make, true},
    {"mknod(", read_make, true},
    {"mknodat(", read_make, true},
    {"link(", read_link, true},
    {"linkat(", read_link, true},
    {"symlink(", read_link, true},
    {"symlinkat(", read_link, true},
    {"chmod(", read_change, true},
    {"fchmodat(", read_change, true},
    {"chown(", read_change, true},
    {"fchownat(", read_change, true},
    {"utimensat(", read_change, true},
    {"execve(", read_execve, false},
    {"dup2(", read_dup2, false},
    {"clone(", read_fork, false},
    {"clone3(", read_fork, false},
    {"fork(", read_fork, false},
    {"vfork(", read_fork, false},
    {"chdir(", read_chdir, false},
    {"+++ exited with ", read_exit, false},
    {"fchdir(", read_fchdir, false},
    {"+++ killed by ", read_kill, false},
};

static void read_line(TraceReader *reader, const char *line)
{
    char *rest = NULL;
    SystemCall call = {.pid = GSIZE_TO_POINTER(strtoul(line, &rest, 10))};
    call.time = g_ascii_strtod(rest, &rest);
    rest += strspn(rest, " ");
    TracedProcess *process = g_hash_table_lookup(reader->processes, call.pid);
    if (!process) {
        if (!g_hash_table_contains(reader->held, call.pid))
            g_hash_table_insert(reader->held, call.pid, arena_list(reader->arena));
        list_add(g_hash_table_lookup(reader->held, call.pid), arena_text(reader->arena, line));
        return;
    }
    g_autofree char *whole = complete_call(reader->arena, process, rest);
    const char *result = g_strrstr(whole, " = ");
    call.is_denied = result && g_str_has_prefix(result, DENIED);
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        if (!g_str_has_prefix(whole, calls[i].start) ||
            (call.is_denied && !(reader->root && calls[i].is_on_file)))
            continue;
        call.arguments = whole + strlen(calls[i].start);
        calls[i].read(reader, process, call);
    }
}

/* TEXT without any ROOT, which may be NULL. */
static char *without_root(const char *text, const char *root)
{
    g_auto(GStrv) parts = root ? g_strsplit(text, root, -1) : NULL;
    return parts ? g_strjoinv("", parts) : g_strdup(text);
}

GPtrArray *trace_read(Arena *arena, const char *path, const char *folder, const char *root)
{
    g_autofree char *escaped_root = root ? g_strescape(root, NULL) : NULL;
    g_autoptr(GHashTable) processes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) held = g_hash_table_new(NULL, NULL);
    TraceReader reader = {arena, root, arena_list(arena), processes, held};
    FILE *file = fopen(path, "re");
    g_autofree char *line = NULL;
    size_t size = 0;
    for (bool is_first = true; file && getline(&line, &size, file) > 0; is_first = false) {
        if (is_first)
            add_process(&reader, GSIZE_TO_POINTER(strtoul(line, NULL, 10)),
                        (TracedProcess){.folder = arena_text(arena, folder)});
        g_autofree char *plain = without_root(line, escaped_root);
        read_line(&reader, plain);
    }
    if (file)
        fclose(file);
    return reader.programs;
}

static GPtrArray *strace_command(const TraceOptions *options, const char *log)
{
    GPtrArray *argv = strings_new();
    /* With the filter, the kernel stops a process only at the calls that are asked for. */
    strings_add_all(argv,
                    (const char *[]){"strace", "--seccomp-bpf", "-f", "-ttt", "-y", "-v", "-q",
                                     "-s", LONGEST_WORD, "-o", log, "-e",
                                     options->with_files ? PROCESS_CALLS FILE_CALLS : PROCESS_CALLS,
                                     "--", NULL});
    strings_add_all(argv, options->argv);
    return argv;
}

/* SCRATCH gets the log, and is the TMPDIR of a command that is sandboxed. */
static Ending run_strace(Arena *arena, const TraceOptions *options, const char *scratch,
                         char **output)
{
    g_autoptr(GPtrArray) argv = strace_command(options, arena_printf(arena, "%s/trace", scratch));
    g_autoptr(GPtrArray) settings = strings_new();
    g_auto(GStrv) inherited = g_listenv();
    FOR_STRINGS (name, inherited)
        if (!g_environ_getenv((char **)options->env, name))
            strings_add(settings, name);
    strings_add_all(settings, options->env);
    if (options->root)
        environment_set(settings, "TMPDIR", scratch);
    ProcessOptions process = {.argv = strings_view(argv),
                              .settings = strings_view(settings),
                              .folder = options->folder,
                              .timeout = options->timeout};
    if (!options->root)
        return process_output(process, output);
    process.folder = arena_printf(arena, "%s%s", options->root, options->folder);
    return sandbox_output(process, (const char *[]){options->root, scratch, NULL}, output);
}

static bool has_denied_write(const GPtrArray *programs)
{
    FOR_EACH (const TracedCommand, traced, programs)
        FOR_EACH (const OpenedFile, file, traced->opened)
            if (file->is_denied && file->may_write && !g_str_has_prefix(file->path, "/dev/") &&
                !g_str_has_prefix(file->path, "/sys/"))
                return true;
    return false;
}

const Trace *trace_command(Arena *arena, const TraceOptions *options, GError **error)
{
    g_autofree char *scratch = files_make_temporary(error);
    if (!scratch)
        return NULL;
    g_autofree char *output = NULL;
    Trace *trace = ARENA_NEW(arena, Trace);
    trace->ending = run_strace(arena, options, scratch, &output);
    trace->output = arena_own(arena, without_root(output, options->root), g_free);
    g_autofree char *folder = files_resolve(options->folder ? options->folder : ".");
    trace->programs = trace_read(arena, arena_printf(arena, "%s/trace", scratch),
                                 folder ? folder : "/", options->root);
    trace->was_hindered = has_denied_write(trace->programs);
    files_remove(scratch);

    g_autofree char *said = text_last_lines(output, 2);
    if (trace->ending.kind == END_NOT_STARTED)
        fail(error, "watching a command needs strace 5.3 or later on PATH (Debian's and "
                    "conda-forge's package is strace)");
    else if (trace->ending.kind == END_INTERRUPTED)
        fail(error, "interrupted");
    else if (trace->programs->len == 0)
        fail_machine(error, "strace cannot watch %s here: %s", options->argv[0], said);
    else
        return trace;
    return NULL;
}

bool trace_is_result(const GPtrArray *opened, const char *path)
{
    FOR_EACH (const OpenedFile, file, opened)
        if (g_str_equal(file->path, path))
            return file->replaces;
    return false;
}

TracedCommand *traced_new(Arena *arena, Strings argv, Strings env, const GPtrArray *settings,
                          const char *folder)
{
    g_autoptr(GPtrArray) whole = strings_new();
    strings_add_all(whole, env);
    environment_set_all(whole, settings ? arena_strings(arena, settings) : NULL);
    TracedCommand *command = ARENA_NEW(arena, TracedCommand);
    *command = (TracedCommand){
        .program = strchr(argv[0], '/') ? files_absolute(arena, folder, argv[0]) : argv[0],
        .argv = argv,
        .env = arena_strings(arena, whole),
        .folder = folder,
        .started = G_MAXDOUBLE,
        .ending = {.kind = END_EXITED},
        .opened = arena_list(arena)};
    return command;
}

const char *traced_name(const TracedCommand *traced)
{
    return files_name(traced->argv[0]);
}

bool traced_descends_from(const TracedCommand *traced, const TracedCommand *ancestor)
{
    while (traced && traced != ancestor)
        traced = traced->parent;
    return traced != NULL;
}

bool traced_is_build_tool(const TracedCommand *traced)
{
    static const char *const build_tools[] = {"make", "gmake", "ninja", "samu", NULL};
    return strings_index(build_tools, traced_name(traced)) >= 0;
}

bool traced_stopped_the_build(const TracedCommand *traced)
{
    for (; traced && !ending_is_success(traced->ending); traced = traced->parent)
        if (traced_is_build_tool(traced))
            return true;
    return traced == NULL;
}

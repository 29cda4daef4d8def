/* C-Vise proposes, and offcheck judges. The test that C-Vise starts only writes its folder's name
 * to a pipe and waits for the answer; a fork of this process tries those files. So no try probes
 * the toolchain again, the judge is the one of every run, and the best files so far have always
 * been seen to fail in the same way, whenever C-Vise is stopped. */
#include "triage/reduce/cvise.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/list.h"
#include "base/signals.h"
#include "base/text.h"
#include "triage/reduce/sources.h"

enum { EXIT_HOLDS, EXIT_DOES_NOT, EXIT_BROKEN, LOG_LINES = 5 };

#define PASS(name, argument) "{\"pass\": \"" name "\", \"arg\": \"" argument "\"},"
#define PLAIN_PASS(name) "{\"pass\": \"" name "\"},"
#define GROUP(main) "{\"first\": [], \"last\": [], \"main\": [" main "{\"pass\": \"blank\"}]}"

/* clang-format off */
static const char *const pass_groups[] = {
    [CVISE_QUICK] = GROUP(
        PLAIN_PASS("unifdef")
        PLAIN_PASS("comments")
        PASS("clangbinarysearch", "remove-unused-function")
        PASS("lines", "10")
        PASS("clang", "callexpr-to-value")
        PASS("clang", "simplify-if")
        PASS("clang", "return-void")
        PASS("clang", "param-to-local")
        PASS("clangbinarysearch", "remove-unused-var")
        PASS("clang", "remove-unused-field")
        PASS("lines", "0")),
    [CVISE_THOROUGH] = NULL,
    [CVISE_FORMAT] = "{\"first\": [{\"pass\": \"indent\", \"arg\": \"final\"}], \"main\": [], \"last\": []}",
};
/* clang-format on */

/* One set of files that is being tried. */
typedef struct {
    pid_t pid;
    Arena *arena;
    const char *folder;
    GPtrArray *files;
} PendingTest;

typedef struct {
    Arena *arena;
    Oracle *oracle;
    CvisePasses passes;
    const char *scratch;
    int pipe;
    GString *asked; /* folders that wait, one on each line */
    PendingTest *tests;
    guint jobs;
    pid_t cvise; /* 0 once it has ended */
    int status;
} CviseSession;

/* C-Vise takes only files in one folder. */
static const char *flat_name(Arena *arena, const GPtrArray *files, guint position)
{
    g_autofree char *name = g_path_get_basename(((const TreeFile *)files->pdata[position])->path);
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '_');
    return arena_printf(arena, "%u-%s", position, name);
}

static size_t weigh(const GPtrArray *files)
{
    size_t weight = 0;
    FOR_EACH (const TreeFile, file, files)
        for (size_t i = 0; i < file->length; i++)
            weight += !g_ascii_isspace(file->bytes[i]);
    return weight;
}

static bool prepare(CviseSession *session, GPtrArray *argv, GError **error)
{
    Arena *arena = session->arena;
    const char *pipe = arena_printf(arena, "%s/tests", session->scratch);
    g_autofree char *quoted = text_quote(pipe);
    const char *test = arena_printf(arena,
                                    "#!/bin/sh\nmkfifo answer && exec 3<>answer && pwd >%s &&\n"
                                    "    read -r answer <&3 && [ \"$answer\" = yes ]\n",
                                    quoted);
    const char *group = pass_groups[session->passes];
    GPtrArray *inputs = arena_list(arena);
    tree_add_text(arena, inputs, "test.sh", test, TREE_EXECUTABLE);
    tree_add_text(arena, inputs, "passes.json", group ? group : "", TREE_PLAIN);
    strings_add_all(argv, (const char *[]){CVISE_PROGRAM, "--tidy", "--skip-key-off", "--shaddap",
                                           "-n", arena_printf(arena, "%u", session->jobs), NULL});
    strings_add_all(argv,
                    group ? (const char *[]){"--pass-group-file", "passes.json", NULL} : NULL);
    strings_add(argv, "test.sh");

    const GPtrArray *files = session->oracle->editable->files;
    for (guint i = 0; i < files->len; i++) {
        const TreeFile *file = files->pdata[i];
        TreeFile *copy = ARENA_NEW(arena, TreeFile);
        *copy = (TreeFile){flat_name(arena, files, i), file->bytes, file->length, TREE_PLAIN};
        if (sources_language(file) != LANGUAGE_C)
            continue;
        list_add(inputs, copy);
        strings_add(argv, copy->path);
    }
    return tree_write(inputs, session->scratch, error) &&
           ((mkfifo(pipe, S_IRUSR | S_IWUSR) == 0 &&
             (session->pipe = open(pipe, O_RDWR | O_NONBLOCK | O_CLOEXEC)) >= 0) ||
            fail_system(error, "cannot make %s", pipe));
}

static pid_t fork_helper(void)
{
    pid_t pid = fork();
    if (pid == 0)
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    return pid;
}

/* In a process of its own, as whoever runs a child also kills all that it leaves behind. */
G_GNUC_NORETURN static void supervise_cvise(const CviseSession *session, Strings argv)
{
    Arena *arena = session->arena;
    const Oracle *oracle = session->oracle;
    const char *const settings[] = {
        arena_printf(arena, "TMPDIR=%s", session->scratch),
        arena_printf(arena, "CVISE_INCLUDE_PATH=%s:%s/cases/support", oracle->folder,
                     (const char *)oracle->runner.catalog->roots->pdata[0]),
        NULL};
    char *output = NULL;
    Ending ending = process_output(
        (ProcessOptions){.argv = argv, .settings = settings, .folder = session->scratch}, &output);
    /* It exits 0 after most of its own errors. */
    bool done = ending_is_success(ending) && strstr(output, "= done =");
    const char *last = text_last_lines(*output ? output : ending_describe(ending), LOG_LINES);
    files_write(arena_printf(arena, "%s/log", session->scratch), last, strlen(last), NULL);
    _exit(done ? EXIT_HOLDS : EXIT_BROKEN);
}

/* NULL if C-Vise has cancelled this test, and removed its files. */
static GPtrArray *read_files(Arena *arena, const GPtrArray *best, const char *folder)
{
    GPtrArray *files = arena_list(arena);
    for (guint i = 0; i < best->len; i++) {
        const TreeFile *file = best->pdata[i];
        if (sources_language(file) != LANGUAGE_C)
            list_add(files, file);
        else if (!tree_add(arena, files,
                           arena_printf(arena, "%s/%s", folder, flat_name(arena, best, i)),
                           file->path, NULL))
            return NULL;
    }
    return files;
}

static void answer(PendingTest *pending, bool holds)
{
    const char *word = holds ? "yes\n" : "no\n";
    int pipe = open(arena_printf(pending->arena, "%s/answer", pending->folder),
                    O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (pipe >= 0 && write(pipe, word, strlen(word)) < 0)
        g_debug("the test in %s has gone", pending->folder);
    if (pipe >= 0)
        close(pipe);
    arena_free(pending->arena);
    *pending = (PendingTest){0};
}

static void start_test(CviseSession *session, PendingTest *pending)
{
    Oracle *oracle = session->oracle;
    size_t length = strcspn(session->asked->str, "\n");
    pending->arena = arena_new();
    pending->folder = arena_printf(pending->arena, "%.*s", (int)length, session->asked->str);
    g_string_erase(session->asked, 0, (gssize)length + 1);
    pending->files = read_files(pending->arena, oracle->editable->files, pending->folder);
    pending->pid = pending->files ? fork_helper() : -1;
    if (pending->pid == 0) {
        oracle->editable->files = pending->files;
        oracle->runner.jobs = 1;
        bool holds = oracle_holds(oracle);
        if (oracle->error)
            notice("%s", oracle->error->message);
        _exit(oracle->error ? EXIT_BROKEN : holds ? EXIT_HOLDS : EXIT_DOES_NOT);
    }
    if (pending->pid < 0)
        answer(pending, false);
}

static void adopt(Oracle *oracle, const GPtrArray *files)
{
    for (guint i = 0; i < files->len; i++) {
        const TreeFile *found = files->pdata[i];
        TreeFile *best = oracle->editable->files->pdata[i];
        if (found == best)
            continue;
        best->bytes = arena_text(oracle->arena, found->bytes);
        best->length = strlen(best->bytes);
    }
    oracle_keep(oracle);
}

static void settle(CviseSession *session, PendingTest *pending, int status)
{
    Oracle *oracle = session->oracle;
    bool holds = WIFEXITED(status) && WEXITSTATUS(status) == EXIT_HOLDS;
    oracle->tries++;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_BROKEN && !oracle->error)
        fail_machine(&oracle->error, "the machine failed during a try");
    if (holds &&
        (session->passes == CVISE_FORMAT || weigh(pending->files) < weigh(oracle->editable->files)))
        adopt(oracle, pending->files);
    answer(pending, holds);
}

static void collect(CviseSession *session, int options)
{
    int status = 0;
    if (session->cvise && waitpid(session->cvise, &session->status, options) > 0)
        session->cvise = 0;
    for (PendingTest *each = session->tests; each < session->tests + session->jobs; each++)
        if (each->pid && waitpid(each->pid, &status, options) > 0)
            settle(session, each, status);
}

static void serve(CviseSession *session)
{
    enum { LONGEST_WAIT_MS = 500 };
    while (session->cvise && !oracle_must_stop(session->oracle)) {
        char buffer[PIPE_BUF];
        for (ssize_t length; (length = read(session->pipe, buffer, sizeof buffer)) > 0;)
            g_string_append_len(session->asked, buffer, length);
        collect(session, WNOHANG);
        for (PendingTest *each = session->tests; each < session->tests + session->jobs; each++)
            while (!each->pid && strchr(session->asked->str, '\n'))
                start_test(session, each);
        struct pollfd watched[] = {{signals_fd(), POLLIN, 0}, {session->pipe, POLLIN, 0}};
        if (session->cvise && poll(watched, G_N_ELEMENTS(watched), LONGEST_WAIT_MS) < 0 &&
            errno != EINTR && !session->oracle->error)
            fail_machine(&session->oracle->error, "cannot wait for " CVISE_PROGRAM ": %s",
                         g_strerror(errno));
    }
    if (session->cvise)
        kill(session->cvise, SIGTERM);
    for (const PendingTest *each = session->tests; each < session->tests + session->jobs; each++)
        if (each->pid)
            kill(each->pid, SIGTERM);
    collect(session, 0);
}

static bool run_in_scratch(CviseSession *session, GError **error)
{
    g_autoptr(GPtrArray) argv = strings_new();
    if (!prepare(session, argv, error))
        return false;
    signals_fd();
    session->cvise = fork_helper();
    if (session->cvise == 0)
        supervise_cvise(session, strings_view(argv));
    if (session->cvise < 0)
        return fail_system(error, "cannot start " CVISE_PROGRAM);
    serve(session);
    g_autofree char *log = NULL;
    g_file_get_contents(arena_printf(session->arena, "%s/log", session->scratch), &log, NULL, NULL);
    return session->status == 0 || oracle_must_stop(session->oracle) ||
           fail(error, CVISE_PROGRAM " gave up:\n%s", log ? log : "");
}

bool cvise_run(Oracle *oracle, CvisePasses passes, guint jobs, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) asked = g_string_new("");
    g_autofree char *scratch = files_make_temporary(error);
    if (!scratch)
        return false;
    CviseSession session = {.arena = arena,
                            .oracle = oracle,
                            .passes = passes,
                            .scratch = scratch,
                            .pipe = -1,
                            .asked = asked,
                            .tests = arena_alloc(arena, jobs * sizeof(PendingTest)),
                            .jobs = jobs};
    bool done = run_in_scratch(&session, error);
    if (session.pipe >= 0)
        close(session.pipe);
    files_remove(scratch);
    return done;
}

#include "base/files.h"
#include "intake/trace.h"
#include "support.h"
#include "triage/source_scan.h"

/* 12 ends before the fork that names it, and its number is then used again. */
static const char interleaved[] =
    "10 1.0 execve(\"/bin/sh\", [\"sh\"], []) = 0\n"
    "10 1.1 chdir(\"/no/such\") = -1 ENOENT (No such file or directory)\n"
    "10 1.1 chdir(\"a \\\"b\\\"\") = 0\n"
    "10 1.2 vfork( <unfinished ...>\n"
    "12 1.3 execve(\"/x/cc\", [\"cc\"], []) = -1 ENOENT (No such file or directory)\n"
    "12 1.3 execve(\"./cc\", [\"cc\", \"]\", \"\\303\\251 = -1 \"], [\"A=b\"] <unfinished ...>\n"
    "11 1.3 +++ exited with 9 +++\n"
    "12 1.4 <... execve resumed>) = 0\n"
    "12 1.4 openat(5</data>, \"in\", O_RDWR|O_CREAT, 0666) = 3</data/in>\n"
    "12 1.5 +++ killed by SIGSEGV (core dumped) +++\n"
    "10 1.6 <... vfork resumed>) = 12\n"
    "10 1.7 fchdir(3</other>) = 0\n"
    "10 1.7 clone(child_stack=NULL, flags=SIGCHLD) = 12\n"
    "12 1.8 execve(\"/bin/ar\", [\"ar\"], []) = 0\n"
    "12 1.9 +++ exited with 0 +++\n"
    "10 2.0 +++ exited with 2 +++\n"
    "13 2.1 execve(\"/cut/sho";

UNIT_TEST(trace_order, "/intake/trace-in-any-order")
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *folder = files_make_temporary(NULL);
    const char *path = arena_printf(arena, "%s/trace", folder);
    g_assert_true(files_write(path, interleaved, sizeof interleaved - 1, NULL));
    const GPtrArray *programs = trace_read(arena, path, "/start", NULL);
    files_remove(folder);

    g_assert_cmpuint(programs->len, ==, 3);
    const TracedCommand *compiler = programs->pdata[1];
    g_assert_true(compiler->parent == programs->pdata[0]);
    g_assert_cmpstr(compiler->program, ==, "/start/a \"b\"/cc");
    g_assert_cmpstrv(compiler->argv, ((const char *[]){"cc", "]", "\xc3\xa9 = -1 ", NULL}));
    g_assert_cmpstr(compiler->env[0], ==, "A=b");
    g_assert_cmpstr(((const OpenedFile *)compiler->opened->pdata[0])->path, ==, "/data/in");
    g_assert_true(compiler->ending.kind == END_SIGNALED && traced_stopped_the_build(compiler));
    const TracedCommand *archiver = programs->pdata[2];
    g_assert_cmpstr(archiver->folder, ==, "/other");
    g_assert_false(traced_stopped_the_build(archiver));
}

UNIT_TEST(relative_paths, "/intake/relative-paths")
{
    static const char *const paths[] = {"/", "/a", "/ab", "/a/b", "/a/b/c", "/a/c d/e"};
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(paths); j++) {
            const char *way = files_relative(arena, paths[i], paths[j]);
            g_autofree char *end = g_canonicalize_filename(way, paths[i]);
            g_assert_false(g_path_is_absolute(way));
            g_assert_cmpstr(end, ==, paths[j]);
        }
    }
}

UNIT_TEST(scanned_includes, "/intake/includes-of-every-branch")
{
    g_autoptr(Arena) arena = arena_new();
    const char *text =
        "\xef\xbb\xbf#include <a.h>\r\n#if __has_include(\"b\")\n # include_next <c>\n"
        "#define NAME \"d.h\"\n#define DATA \"e.h5\"\n!$ INCLUDE 'f.inc'\n#include <a.h>\n";
    g_assert_cmpstr(joined(arena, source_includes(arena, text)), ==, "<a.h|\"b|<c|\"d.h|'f.inc");
    g_assert_false(source_includes_by_macro(text));
    g_assert_true(source_includes_by_macro("int a;\n # include NAME\n"));
    const char *output =
        "# 0 \"<built-in>\"\n# 1 \"<command line>\"\n# 1 \"a b.h\" 1\n#line \"./c.F90\" 3\n";
    g_assert_cmpstr(joined(arena, source_preprocessed_files(arena, output)), ==, "a b.h|./c.F90");
}

UNIT_TEST(scanned_modules, "/intake/fortran-modules")
{
    g_autoptr(Arena) arena = arena_new();
    const char *text =
        "Module Own\r\nuse A; USE :: b\nuse, non_intrinsic :: c\nuse, intrinsic :: d\n"
        "!$ use e\n! use f\nused = 1\nmodule procedure g\nsubmodule (h:i) j\n";
    g_assert_cmpstr(joined(arena, source_used_modules(arena, text)), ==, "a|b|c|e|h:i");
    g_assert_cmpstr(joined(arena, source_defined_modules(arena, text)), ==, "own|h:j");
}

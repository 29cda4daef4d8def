/* What inspect reads off PTX, and off bytes that nobody vouches for. */
#include "inspect/ptx.h"

#include <string.h>

#include "inspect/ptx_threads.h"
#include "support.h"

static Bytes bytes_of(const char *text, bool with_nul)
{
    return (Bytes){(guint8 *)text, strlen(text) + with_nul};
}

static GPtrArray *list_of(Arena *arena, Strings texts)
{
    GPtrArray *list = arena_list(arena);
    FOR_STRINGS (text, texts)
        list_add(list, text);
    return list;
}

static const Image *image_of(Arena *arena, Strings modules)
{
    Image *image = image_new(arena, PRODUCER_GCC, DEVICE_KIND_NVPTX, FORMAT_PTX);
    ptx_read_modules(arena, list_of(arena, modules), image);
    return image;
}

UNIT_TEST(is_module, "/ptx/a-module-has-a-target-near-its-start")
{
    g_autofree char *late = g_strdup_printf("//%300s.target sm_80", "");
    g_assert_true(
        ptx_is_module(bytes_of("// BEGIN PREAMBLE\n.version 6.0\n.target sm_80\n", true)));
    g_assert_true(ptx_is_module(bytes_of(".version 6.0\n.target sm_80\n", true)));
    g_assert_false(ptx_is_module(bytes_of(".version 6.0\n.target sm_80\n", false)));
    g_assert_false(ptx_is_module(bytes_of("see .target sm_80", true)));
    g_assert_false(ptx_is_module(bytes_of(late, true)));
    g_assert_false(ptx_is_module((Bytes){0}));
}

UNIT_TEST(target, "/ptx/an-image-needs-its-highest-target")
{
    g_autoptr(Arena) arena = arena_new();
    g_assert_cmpstr(
        image_of(arena, LIST(".target sm_30\n", ".target sm_100f, debug", ".target sm_80\n"))->arch,
        ==, "sm_100f");
    g_assert_null(image_of(arena, LIST("// nothing"))->arch);
}

#define DECLARES(name) "// BEGIN GLOBAL FUNCTION DECL: " name "\n.extern .func " name ";\n"
#define DEFINES(name, body) "\n// BEGIN GLOBAL FUNCTION DEF: " name "\n{ " body " }"

UNIT_TEST(undefined, "/ptx/undefined-is-what-no-module-and-no-driver-supplies")
{
    g_autoptr(Arena) arena = arena_new();
    const char *user = DECLARES("erf") DECLARES("later") DECLARES(
        "vprintf") "// BEGIN GLOBAL VAR DECL: stacks\n.extern .shared .u64 stacks[];\n"
                   "// BEGIN GLOBAL FUNCTION DECL: hook\n.weak .func hook;\n"
                   "// BEGIN GLOBAL VAR DECL: table\n.extern .global .u32 table;\n.entry k";
    const Image *image = image_of(arena, LIST(user, DEFINES("later", "")));
    g_assert_cmpstr(joined(arena, image->undefined), ==, "erf|table");
    g_assert_true(g_hash_table_contains(image->defined, "later"));
    g_assert_cmpstr(joined(arena, image->modules), ==, user);
}

UNIT_TEST(entries, "/ptx/kernels-are-its-entries")
{
    g_autoptr(Arena) arena = arena_new();
    Image *image = image_new(arena, PRODUCER_CUDA, DEVICE_KIND_NVPTX, FORMAT_PTX);
    ptx_read_entries(
        arena,
        bytes_of(".visible .entry a(.param x)\n.func f\n.entry main$_omp_fn$0 {\n.entry cut",
                 false),
        image);
    g_assert_cmpstr(joined(arena, image->kernels), ==, "a|main$_omp_fn$0|cut");
}

static const char *serial_in(Arena *arena, Strings modules)
{
    g_autofree Strings names = (Strings)g_hash_table_get_keys_as_array(
        ptx_serial_functions(arena, list_of(arena, modules)), NULL);
    GPtrArray *sorted = list_of(arena, names);
    strings_sort(sorted);
    return joined(arena, sorted);
}

UNIT_TEST(threads, "/ptx/a-function-that-calls-a-parallel-one-is-not-serial")
{
    g_autoptr(Arena) arena = arena_new();
    const char *callers = DEFINES("outer", "call middle;") DEFINES("middle", "call team;")
        DEFINES("alone", "call team_of_one;") DEFINES("again", "call again;");
    const char *callees = DEFINES("team", "call GOMP_parallel;") DEFINES("team_of_one", "ret;")
        DEFINES("lanes", "mov.u32 %r, %laneid;");
    g_assert_cmpstr(serial_in(arena, LIST(callers, callees)), ==, "again|alone|team_of_one");
}

UNIT_TEST(wrapper, "/ptx/a-kernels-wrapper-is-no-part-of-the-function-before-it")
{
    g_autoptr(Arena) arena = arena_new();
    g_assert_cmpstr(serial_in(arena, LIST(DEFINES("f", "ret;") "\n.visible .entry k { %laneid }")),
                    ==, "f");
}

UNIT_TEST(bounds, "/bytes/nothing-is-read-past-the-end")
{
    Bytes bytes = bytes_of("\1\2ab", false);
    g_assert_cmphex(bytes_number(bytes, 0, 2), ==, 0x0201);
    g_assert_cmphex(bytes_number(bytes, 1, 4), ==, 0);
    g_assert_nonnull(bytes_part(bytes, 4, 0).data);
    g_assert_null(bytes_part(bytes, 2, G_MAXUINT64).data);
    g_assert_null(bytes_from(bytes, 5).data);
    g_assert_null(bytes_text(bytes, 2));
    g_assert_cmpstr(bytes_text(bytes_of("\1\2ab", true), 2), ==, "ab");
    g_assert_false(bytes_begin_with(bytes_part(bytes, 2, 1), "ab"));
}

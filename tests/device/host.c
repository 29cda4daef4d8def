/* A device with HMM, whose kernels may use the host's memory. */
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "device/nvidia/driver/driver.h"
#include "tests/device/kernel.h"

enum { PAGE = 4096 };

/* Runs BODY with %d0 as the address of BYTES. */
static Status run_on(const void *bytes, const char *body)
{
    g_autofree char *whole = g_strconcat("ld.u64 %d0, [%data];", body, NULL);
    fresh_context();
    settings.has_hmm = true;
    Status status =
        trial_run((Trial){".extern .func (.param .u32 r) vprintf(.param .u64 a, .param .u64 b);"
                          ".const .u8 format[] = {37, 46, 57, 115, 0};", /* "%.9s" */
                          whole, .data = &bytes, .size = sizeof bytes});
    settings.has_hmm = false;
    return status;
}

static void check_fault(const void *bytes, const char *body, Status status, const char *cause)
{
    g_autofree char *line = g_strdup_printf("offcheck-device: fault: kernel k: %s\n", cause);
    g_assert_cmpint(run_on(bytes, body), ==, status);
    g_assert_cmpstr(device_said(), ==, line);
}

static char *map_pages(int count, int flags, int file)
{
    char *pages = mmap(NULL, (size_t)count * PAGE, PROT_READ | PROT_WRITE, flags, file, 0);
    g_assert_true(pages != MAP_FAILED);
    return pages;
}

UNIT_TEST(open_to_kernels, "/hmm/the-stack-heap-statics-and-mappings-are-open")
{
    static uint32_t in_static[LANES];
    uint32_t on_stack[LANES] = {0};
    g_autofree uint32_t *on_heap = g_new0(uint32_t, LANES);
    uint32_t *places[] = {in_static, on_stack, on_heap,
                          (uint32_t *)map_pages(1, MAP_PRIVATE | MAP_ANONYMOUS, -1),
                          (uint32_t *)map_pages(1, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1)};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        places[i][0] = 7;
        OK(run_on(places[i], "ld.u32 %w0, [%d0]; mad.wide.u32 %d1, %t, 4, %d0;"
                             "st.global.u32 [%d1], %w0; atom.add.u32 %w0, [%d1], %t;"));
        for (uint32_t lane = 0; lane < LANES; lane++)
            g_assert_cmpuint(places[i][lane], ==, 7 + lane);
    }
}

UNIT_TEST(idle_lanes, "/hmm/idle-lanes-touch-nothing-beside-an-array")
{
    char *pages = map_pages(3, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    uint32_t *words = (uint32_t *)(pages + PAGE);
    const uint32_t count = PAGE / sizeof *words;
    mprotect(pages, PAGE, PROT_NONE);
    mprotect(words + count, PAGE, PROT_NONE);
    const char *increment = ".reg .u32 V; mad.wide.u32 %d1, %t, 4, %d0; ld.u32 V, [%d1];"
                            "add.u32 V, V, 1; st.u32 [%d1], V; idle:";
    g_autofree char *low = g_strconcat("setp.ge.u32 %p0, %t, 9; @%p0 bra idle;", increment, NULL);
    g_autofree char *high = g_strconcat("setp.lt.u32 %p0, %t, 9; @%p0 bra idle;", increment, NULL);
    OK(run_on(words + count - 9, low));
    OK(run_on(pages + PAGE - 9 * sizeof *words, high));
    for (uint32_t i = 0; i < count; i++)
        g_assert_cmpuint(words[i], ==, i < LANES - 9 || i >= count - 9);
}

UNIT_TEST(closed_to_kernels, "/hmm/what-the-host-cannot-use-is-a-fault")
{
    char *pages = map_pages(3, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    memset(pages, 'x', PAGE);
    mprotect(pages, PAGE, PROT_READ);
    mprotect(pages + PAGE, PAGE, PROT_NONE);
    OK(run_on(pages, "ld.u32 %w0, [%d0+4092];"));
    check_fault(pages, "st.u8 [%d0], 1;", 700,
                "write of 1 byte at a host address that is protected");
    check_fault(pages, "atom.add.u32 %w0, [%d0], 1;", 700,
                "atomic update of 4 bytes at a host address that is protected");
    check_fault(pages, "mad.wide.u32 %d0, %t, 8, %d0; ld.u64 %d0, [%d0+4000];", 700,
                "read of 8 bytes at a host address that is protected");
    check_fault(pages + PAGE - 4,
                "cvta.const.u64 %d1, format; { .param .u32 r; call (r), vprintf, (%d1, %data); }",
                700, "read of 1 byte at a host address that is protected");
    check_fault(pages, "mov.u64 %d0, 0x200000000000; ld.u32 %w0, [%d0];", 700,
                "read of 4 bytes at a host address that is not mapped");
    check_fault(pages, "ld.u32 %w0, [%d0+2];", 716, "read of 4 bytes at a misaligned address");
    check_fault(pages, "call %d0, shape;", 718, "call of a host address");
    check_fault(NULL, "ld.u32 %w0, [%d0];", 700, "read of 4 bytes at a null address");
    check_fault(
        NULL, "ld.u32 %w0, [%data+8];", 700,
        "read of 4 bytes at an address out of bounds: offset 8 of an allocation of 8 bytes");
    int empty = memfd_create("empty", 0);
    check_fault(map_pages(1, MAP_SHARED, empty), "ld.u32 %w0, [%d0];", 700,
                "read of 4 bytes at a host address that has no memory behind it");
    close(empty);
}

static char *lazy_page;

static void open_lazy_page(G_GNUC_UNUSED int number)
{
    mprotect(lazy_page, PAGE, PROT_READ | PROT_WRITE);
}

/* Once the kernel runs, this takes a signal of its own, and then takes the kernel's page away. */
static void *disturb(void *page)
{
    while (!g_atomic_int_get((int *)page))
        g_thread_yield();
    *(volatile char *)lazy_page = 1;
    mprotect(page, PAGE, PROT_NONE);
    return NULL;
}

UNIT_TEST(other_threads, "/hmm/another-thread-keeps-its-signals-and-may-take-memory-away")
{
    char *page = map_pages(2, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    lazy_page = page + PAGE;
    mprotect(lazy_page, PAGE, PROT_NONE);
    struct sigaction before;
    struct sigaction after;
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = open_lazy_page}, &before);
    GThread *thread = g_thread_new("disturb", disturb, page);
    check_fault(page, "again: add.u32 %w0, %w0, 1; st.u32 [%d0], %w0; bra again;", 700,
                "write of 4 bytes at a host address that is protected");
    g_thread_join(thread);
    sigaction(SIGSEGV, &before, &after);
    g_assert_true(after.sa_handler == open_lazy_page);
    g_assert_cmpint(*lazy_page, ==, 1);
}

UNIT_TEST(hmm_attribute, "/hmm/the-driver-reports-it")
{
    fresh_context();
    for (int has_hmm = 1; has_hmm >= 0; has_hmm--) {
        int value = -1;
        settings.has_hmm = has_hmm;
        OK(cuDeviceGetAttribute(&value, DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, 0));
        g_assert_cmpint(value, ==, has_hmm);
    }
}

/* clang's offload bundles, as in its ClangOffloadBundler.rst. HIP puts one for each source file
 * into .hip_fatbin; with -fgpu-rdc an object has a section for each entry instead.
 *
 *   plain:      magic; u64 count; {u64 offset; u64 size; u64 length of the id; id}...
 *   compressed: "CCOB"; u16 version; u16 method; the whole size, from version 2 on; ...
 */
#include <string.h>

#include "base/error.h"
#include "base/list.h"
#include "inspect/readers.h"

/* An id is the language, a triple and a target: "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+". */
static void add_entry(Arena *arena, Fatbin *fatbin, const char *id, Bytes code)
{
    if (g_str_has_prefix(id, "host-"))
        return;
    Producer producer = g_str_has_prefix(id, "hip") ? PRODUCER_HIP : PRODUCER_LLVM;
    const char *triple = strchr(id, '-');
    const char *target = NULL;
    for (const char *dash = triple; dash && !target; dash = strchr(dash + 1, '-'))
        if (device_kind_of_arch(dash + 1) != DEVICE_KIND_NONE)
            target = dash + 1;
    Image *image = fatbin_add(arena, fatbin, producer, code);
    image_set_triple(image, triple ? triple + 1 : "");
    image_set_arch(arena, image, target);
}

/* These two return the size of the bundle at the start of BYTES, or 0 if it is broken. */
static guint64 read_plain(Arena *arena, Bytes bytes, Fatbin *fatbin)
{
    enum { FIXED_PART = 24 };
    guint64 at = strlen(BUNDLE_MAGIC) + sizeof(guint64);
    guint64 end = at;
    for (guint64 left = bytes_number(bytes, strlen(BUNDLE_MAGIC), 8); left > 0; left--) {
        guint64 offset = bytes_number(bytes, at, 8);
        Bytes code = bytes_part(bytes, offset, bytes_number(bytes, at + 8, 8));
        Bytes id = bytes_part(bytes, at + FIXED_PART, bytes_number(bytes, at + 16, 8));
        if (!code.data || id.size == 0)
            return 0;
        g_autofree char *text = g_strndup((const char *)id.data, id.size);
        add_entry(arena, fatbin, text, code);
        at += FIXED_PART + id.size;
        end = MAX(end, MAX(at, offset + code.size));
    }
    return end <= bytes.size ? end : 0;
}

/* The ids are compressed too. Without a size, it hides all that follows. */
static guint64 read_compressed(Arena *arena, Bytes bytes, Fatbin *fatbin)
{
    static const size_t size_widths[] = {[2] = 4, [3] = 8};
    guint64 version = bytes_number(bytes, 4, 2);
    size_t width = version < G_N_ELEMENTS(size_widths) ? size_widths[version] : 0;
    fatbin_add(arena, fatbin, PRODUCER_HIP, (Bytes){0})->is_compressed = true;
    return width ? bytes_part(bytes, 0, bytes_number(bytes, 8, width)).size : bytes.size;
}

static bool read_series(Unit *unit, Bytes bytes, GError **error)
{
    Arena *arena = unit->binary->arena;
    for (Bytes rest = bytes; (rest = bytes_skip_zeros(rest)).size > 0;) {
        Fatbin *fatbin = fatbin_new(arena);
        guint64 size = 0;
        if (bytes_begin_with(rest, BUNDLE_MAGIC))
            size = read_plain(arena, rest, fatbin);
        else if (bytes_begin_with(rest, COMPRESSED_BUNDLE_MAGIC))
            size = read_compressed(arena, rest, fatbin);
        else
            return unit_cannot_see(unit,
                                   "it holds HIP code in an unknown format, which was not checked");
        if (size == 0)
            return fail(error, "%s is cut short or damaged: it holds a broken offload bundle",
                        unit->binary->name);
        if (!fatbin_is_empty(fatbin))
            list_add(unit->fatbins, fatbin);
        rest = bytes_from(rest, size);
    }
    return true;
}

bool read_hip_file(Unit *unit, GError **error)
{
    return read_series(unit, unit->binary->bytes, error);
}

/* OpenMP's entries are read_llvm's. Those of other languages, such as SYCL, are listed here. */
bool read_hip(Unit *unit, GError **error)
{
    Arena *arena = unit->binary->arena;
    Fatbin *entries = fatbin_new(arena);
    FOR_EACH (const Section, section, unit->binary->sections)
        if (g_str_has_prefix(section->name, BUNDLE_MAGIC) &&
            !g_str_has_prefix(section->name, OPENMP_BUNDLE_PREFIX))
            add_entry(arena, entries, section->name + strlen(BUNDLE_MAGIC), section->bytes);
    if (entries->images->len > 0)
        list_add(unit->fatbins, entries);
    const Section *bundles = binary_section(unit->binary, ".hip_fatbin");
    if (bundles && bundles->header.sh_type == SHT_NOBITS)
        return unit_cannot_see(unit, "its HIP code is kept in another file, and was not checked");
    return !bundles || read_series(unit, bundles->bytes, error);
}

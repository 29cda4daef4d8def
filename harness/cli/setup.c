#include "probe/setup.h"

#include "cli/mistakes.h"
#include "probe/pack.h"

static struct {
    char *pack, *from;
} own;

static const GOptionEntry own_options[] = {
    {"pack", 0, 0, G_OPTION_ARG_FILENAME, &own.pack,
     "Download NAME... and their runtimes into a new FILE, for a machine with no network", "FILE"},
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &own.from,
     "Set up everything in a FILE that --pack wrote; give no NAME", "FILE"},
    {0},
};

static void check(const Options *options, GError **mistakes)
{
    if (own.pack && own.from)
        mistakes_add(mistakes, "choose one of --pack and --from");
    else if (own.from && options->operands)
        mistakes_add(mistakes, "--from sets up everything in its file, so it takes no names");
    else if (!own.from && !options->operands)
        mistakes_add(mistakes, "usage: offcheck setup %sNAME...", own.pack ? "--pack FILE " : "");
}

static bool setup(Arena *arena, const Options *options, int *status G_GNUC_UNUSED, GError **error)
{
    const Catalog *catalog = catalog_load(arena, (Strings)options->roots, error);
    Strings names = (Strings)options->operands;
    if (!catalog)
        return false;
    if (own.from)
        return pack_install(arena, catalog, own.from, error);
    return own.pack ? pack_write(arena, catalog, names, own.pack, error)
                    : setup_named(arena, catalog, names, options->yes, error);
}

const Command command_setup = {
    .name = "setup",
    .operands = "NAME...",
    .most = G_MAXUINT,
    .summary = "Download compilers or runtime libraries into offcheck's cache, without root",
    .options = "root yes",
    .own_options = own_options,
    .check = check,
    .run = setup,
};

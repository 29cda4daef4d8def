/* The folder in which `offcheck setup` keeps what it unpacks. */
#pragma once

#include "base/json.h"
#include "catalog/packages.h"

/* $OFFCHECK_CACHE, or offcheck/ in the user's cache folder. */
char *cache_top(void);

/* Where the scripts of `exec` go, and what else compilers are started with. */
char *cache_exec_top(void);

/* The folder for PACKAGES. Its name is a digest of the list, so toolchains with the same list share
 * a folder, and a changed list gets a new one. */
char *cache_folder(const Packages *packages);

/* Whether they have been unpacked completely. */
bool cache_has(const Packages *packages);

/* Adds each unpacked package's version to the object VERSIONS: under "GROUP/PACKAGE", or under the
 * package's name if GROUP is NULL. */
void cache_read_versions(const Packages *packages, const char *group, json_t *versions);

/* The optional program that this machine lacks for fetching them, or NULL. */
const char *cache_lacks_means(const Packages *packages);

/* Their name in a packed file, which is the same for every cache. */
char *cache_packed_name(const Packages *packages);

/* Fetches them with the set-up script, whose messages go to standard error. The error is
 * ERROR_LACKING if this machine has no mirror, or lacks a program that the script takes. */
bool cache_install(const Packages *packages, GError **error);

/* The same in two steps, for --pack and --from. The first downloads into the folder PART, using
 * SCRATCH. The second installs from PART.
 */
bool cache_fetch_to(const Packages *packages, const char *part, const char *scratch,
                    GError **error);
bool cache_install_from(const Packages *packages, const char *part, GError **error);

/* RUNTIME's folder. If it is not there: NULL, and an ERROR_LACKING that says how to get it. */
char *cache_runtime_folder(const Runtime *runtime, GError **error);

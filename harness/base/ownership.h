/* offcheck removes or overwrites only what it can prove that it made.
 *
 * There are two proofs. A file or folder is ours if this process created it where nothing was, not
 * even a dangling link. And a file from an earlier process is ours if it bears our mark: a glob
 * that its first bytes match. A folder is then ours by a marked file in it, as a run is by its
 * journal.
 *
 * A mark shows who made a file, but not that it is still as it was made. So an output that will be
 * replaced also gets a seal: a last line with the digest of the rest.
 */
#pragma once

#include "base/arena.h"

/* Whether PATH is a regular file, and no link, whose first 512 bytes match the glob MARK. */
bool ownership_has_mark(const char *path, const char *mark);

/* Fails unless PATH is absent, or has MARK and no broken seal. With MARK NULL, it must be absent.
 */
bool ownership_check_file(const char *path, const char *mark, GError **error);

/* Checks as ownership_check_file does, makes PATH's parents, and writes it whole or not at all.
 * With a MARK, it writes as ownership_renew does. */
bool ownership_write(const char *path, const char *mark, const char *bytes, size_t length,
                     GError **error);

/* Writes a script, a JSON object, Markdown, HTML or XML with a seal. An existing file whose seal is
 * missing or wrong is first renamed to PATH.kept, with a notice. Use it for a file that must always
 * be up to date. */
bool ownership_renew(const char *path, GString *taken, GError **error);

/* Makes the folder PATH, and its parents. Fails if anything is at PATH, so the caller may remove it
 * again after a success, and only then. */
bool ownership_make_folder(const char *path, GError **error);

/* Finds and hides secrets, for the recorded environment, the reports, exports and all that is
 * printed. base/secret_forms.h says what is one.
 *
 * Lists of them are string lists (base/list.h) of "NAME=VALUE". Where a function only reads one, it
 * may be NULL. */
#pragma once

#include "base/secret_forms.h"

/* A new list of those in this process's environment. */
GPtrArray *secrets_inherited(void);

/* Adds VALUE, unless it is there already, is the path of a file, or is so short that it would be
 * found all over. A value of several lines is added line by line. */
void secrets_add(GPtrArray *secrets, const char *name, const char *value);

/* Adds those that TEXT shows by their form: NAME=VALUE, "name": "value", a URL's password, or an
 * Authorization header. */
void secrets_find(GPtrArray *secrets, const char *text);

/* The same for a part of a log, which may hold any bytes. */
void secrets_find_in_bytes(GPtrArray *secrets, const char *bytes, size_t length);

/* The same for a command, whose option and value may be two words. */
void secrets_find_in_command(GPtrArray *secrets, Strings argv);

/* The same for the contents of the file at PATH: those that secrets_mask_file would hide. */
void secrets_find_in_file(GPtrArray *secrets, const char *path, const char *bytes, size_t length);

/* The VALUE of one of a list's items. */
const char *secret_value(const char *secret);

/* TEXT with SECRET_MASK for each value in SECRETS, and for all that secrets_find would find,
 * however short. */
char *secrets_mask(const GPtrArray *secrets, const char *text);

/* The same for text that must remain usable, such as a name or a command. It keeps `nkeys=4096`. */
char *secrets_mask_likely(const GPtrArray *secrets, const char *text);

/* The same for the TEXT of the file at PATH. In source code only strings and comments count. */
char *secrets_mask_file(const GPtrArray *secrets, const char *path, const char *text);

/* ARGV as a line for a shell, masked as by secrets_mask. */
char *secrets_mask_command(const GPtrArray *secrets, Strings argv);

/* TEXT as it may be printed: masked as by secrets_mask_likely, with the inherited secrets. */
char *secrets_mask_printed(const char *text);

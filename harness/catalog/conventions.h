/* How a test that was not written for offcheck says what happened. docs/adopting.md has the format.
 */
#pragma once

#include "base/fields.h"
#include "base/json.h"
#include "catalog/host_output.h"

/* support/exit_status.c prints this, followed by an exit status that does not fit in eight bits.
 */
#define WHOLE_STATUS_MARK "offcheck: whole exit status "

typedef enum { SIGN_PASS, SIGN_FAIL, SIGN_SKIP, SIGN_DEVICE, SIGN_HOST, SIGN_COUNT } Sign;
extern const char *const sign_names[];

/* For each Sign, the exit statuses and output patterns that indicate it. Any one of them is enough,
 * and each list may be empty. */
typedef struct {
    GPtrArray *statuses[SIGN_COUNT]; /* the texts of whole numbers */
    GPtrArray *patterns[SIGN_COUNT]; /* GRegex */
    const HostOutput *like_host;     /* may be NULL */
    json_t *written;
} Conventions;

const Conventions *conventions_read(Arena *arena, const YamlNode *node, GError **error);

/* As `written`, from the options of a command. Each list may be NULL. */
json_t *conventions_json(const Strings statuses[SIGN_COUNT], const Strings outputs[SIGN_COUNT]);

/* From `written`; NULL if that is damaged. */
const Conventions *conventions_from_json(Arena *arena, json_t *written);

typedef struct {
    bool given[SIGN_COUNT];
    int status; /* the whole one; 0 if it is one of those that stand for a sign other than fail */
    bool lacks_pass;  /* the suite has a line for success, and this output does not */
    bool is_doubtful; /* a pattern ran into its work limit */
} Signs;

/* OUTPUT is clean text, and STATUS what the program exited with. */
Signs conventions_apply(const Conventions *conventions, const char *output, int status);

/* Adds to KEPT the first line of TEXT that matches PATTERN, unless KEPT has such a line. */
void conventions_rescue_first(const GRegex *pattern, const char *text, size_t length,
                              GString *kept);

/* The same for each of their patterns. */
void conventions_rescue(const Conventions *conventions, const char *text, size_t length,
                        GString *kept);

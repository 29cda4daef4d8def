#include "store/run.h"

#include "base/text.h"

char *run_log_path(const Run *run, const Step *step)
{
    return g_strdup_printf("%s/logs/%u.log", run->folder, step->id);
}

char *run_read_output(const Run *run, const Step *step)
{
    if (step->result.output_bytes == 0)
        return g_strdup("");
    g_autofree char *path = run_log_path(run, step);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    bool whole =
        g_file_get_contents(path, &bytes, &length, NULL) && length == step->result.output_bytes;
    return whole ? text_clean(bytes, length) : NULL;
}

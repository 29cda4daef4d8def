/* Where a root keeps its files. */
#pragma once

#include <glib.h>

/* The sorted paths of the YAML files in ROOT/FOLDER. One that would be overlooked, as a .yml or in
 * a subfolder, is an error. */
GPtrArray *folders_yaml_files(const char *root, const char *folder, GError **error);

/* The sorted names of the cases in ROOT: the paths below cases/ that hold a case.yaml. */
GPtrArray *folders_case_names(const char *root, GError **error);

/* "gcc-14-nvptx" for ".../gcc-14-nvptx.yaml". */
char *folders_name_of(const char *path);

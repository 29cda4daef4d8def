/* `offcheck-shim --shield =PATH PROGRAM [ARGUMENT]...` starts PROGRAM with PATH as its
 * LD_LIBRARY_PATH, and with this prefix on the name of each LD_* variable that it was given. So
 * what a launcher preloads can be looked at without being loaded. */
#pragma once

#define SHIELD_OPTION "--shield"
#define SHIELD_PREFIX "OFFCHECK_SHIELDED_"

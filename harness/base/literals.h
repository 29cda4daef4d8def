/* The literal substrings that every match of a regex contains, for prefiltering. */
#pragma once

#include <glib.h>

enum { SHORTEST_LITERAL = 6 };

/* Returns strings such that every match of the PCRE PATTERN contains at least one: the longest
 * literal of each alternative, or the literals of a group. Returns NULL if an alternative has no
 * literal of SHORTEST_LITERAL bytes, or if the pattern is too complex to tell. */
GPtrArray *literals_required(const char *pattern);

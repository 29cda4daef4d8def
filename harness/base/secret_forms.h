/* Recognises secrets by their names, and by the syntax around them in a text or a command. */
#pragma once

#include "base/arena.h"

#define SECRET_MASK "REDACTED"

/* How certain a match is: `password=x` is sure, and `nkeys=4096` is only possible. Reports mask
 * both. Files and commands must still work, so they keep the possible ones. */
typedef enum { SECRET_NONE, SECRET_POSSIBLE, SECRET_LIKELY, SECRET_SURE } SecretGrade;

/* Anything shorter would be found all over a text. */
enum { SECRET_SHORTEST = 6 };

typedef struct {
    char *name; /* as a variable's */
    size_t start, length;
} SecretPlace;

/* *_TOKEN, --password, apiKey and the like. */
bool secrets_is_name(const char *name);

/* Whether VALUE is a switch, a placeholder, or a reference to a variable. */
bool secret_tells_nothing(const char *value);

/* The SecretPlace of each value in BYTES whose grade is LEAST or higher. */
GArray *secret_forms_find(const char *bytes, size_t length, SecretGrade least);

/* If the rest of a command's WORD is a secret, returns where that starts; otherwise NULL. PREVIOUS
 * is the word before it, or NULL. NAME is then set, and the caller frees it. */
const char *secret_in_word(const char *previous, const char *word, char **name);

/* Whether a file of that name holds nothing but secrets, as token.txt and .netrc do. */
bool secret_is_file_name(const char *path);

/* Enters the environment of one toolchain, for exec, doctor and new. */
#pragma once

#include "probe/activation.h"
#include "probe/provision.h"

#define ENTER_NEEDS_TOOLCHAIN "give exactly one --toolchain; 'offcheck toolchains' lists them"

typedef struct {
    const Installation *installation;
    const Activation *activation;
} ActiveToolchain;

/* REQUEST must name one toolchain. ROOTS are the site's. */
bool enter_toolchain(Arena *arena, const ToolchainRequest *request, Strings roots,
                     ActiveToolchain *entered, GError **error);

/* Replaces this process with COMMAND. If that fails, it says why and returns the exit status that
 * a shell would give. */
int enter_command(const ActiveToolchain *entered, Strings command);

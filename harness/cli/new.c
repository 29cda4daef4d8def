#include "cli/command.h"
const Command command_new={.name="new"};

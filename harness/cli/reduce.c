#include "cli/command.h"
const Command command_reduce={.name="reduce"};

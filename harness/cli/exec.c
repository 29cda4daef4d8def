#include <stdio.h>
#include <string.h>

#include "base/list.h"
#include "base/text.h"
#include "cli/mistakes.h"
#include "probe/probe_cache.h"

static char *print_form;

static void print_for_sh(const EnvChange *change)
{
    const char *name = change->name;
    g_autofree char *value = text_quote(change->value);
    if (change->kind == ENV_UNSET)
        printf("unset %s;\n", name);
    else if (change->kind == ENV_SET)
        printf("export %s=%s;\n", name, value);
    else if (change->kind == ENV_PREPEND)
        printf("export %s=%s\"${%s:+:$%s}\";\n", name, value, name, name);
    else
        printf("export %s=\"${%s:+$%s:}\"%s;\n", name, name, name, value);
}

/* Tcl, which Environment Modules and Lmod both read. */
static void print_for_module(const EnvChange *change)
{
    static const char *const verbs[] = {[ENV_SET] = "setenv",
                                        [ENV_UNSET] = "unsetenv",
                                        [ENV_PREPEND] = "prepend-path",
                                        [ENV_APPEND] = "append-path"};
    g_autoptr(GString) value = g_string_new("");
    for (const char *at = change->value; *at; at++)
        g_string_append_printf(value, "%s%c", strchr("\\\"$[]{}", *at) ? "\\" : "", *at);
    if (change->kind == ENV_UNSET)
        printf("%s %s\n", verbs[change->kind], change->name);
    else
        printf("%s %s \"%s\"\n", verbs[change->kind], change->name, value->str);
}

typedef struct {
    const char *name, *heading;
    void (*print)(const EnvChange *change);
} Form;

static const Form forms[] = {
    {"sh", "", print_for_sh},
    {"module", "#%Module\nmodule-whatis \"A toolchain for GPU offload, from offcheck exec\"\n",
     print_for_module},
};

static const Form *find_form(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (g_str_equal(forms[i].name, name))
            return &forms[i];
    return NULL;
}

static bool print_environment(Arena *arena, const Options *options, GError **error)
{
    const Form *form = find_form(print_form);
    ActiveToolchain entered;
    if (!command_enter(arena, options, &entered, error))
        return false;
    if (entered.installation->exec_env->container)
        return fail(
            error,
            "%s runs in a container, so its environment cannot be printed; use 'offcheck exec "
            "--toolchain %s -- bash'",
            options->toolchains[0], options->toolchains[0]);
    fputs(form->heading, stdout);
    FOR_EACH (const EnvChange, change, entered.activation->changes)
        form->print(change);
    return true;
}

static bool exec(Arena *arena, const Options *options, int *status, GError **error)
{
    probe_cache_enable();
    if (print_form)
        return print_environment(arena, options, error);
    ActiveToolchain entered;
    if (!command_enter(arena, options, &entered, error))
        return false;
    *status = enter_command(&entered, (Strings)options->operands);
    return true;
}

static void check(const Options *options, GError **mistakes)
{
    if (!options->toolchains || options->toolchains[1])
        mistakes_add(mistakes, ENTER_NEEDS_TOOLCHAIN);
    if (!options->toolchains && options->operands &&
        g_strv_contains((Strings)options->operands, "--toolchain"))
        mistakes_add(mistakes, "put offcheck's options before '%s', which gets all that follows it",
                     options->operands[0]);
    if (!print_form == !options->operands)
        mistakes_add(mistakes, "give either a command after --, or --print sh or --print module");
    if (print_form && !find_form(print_form))
        mistakes_add(mistakes, "--print takes sh or module, not '%s'", print_form);
}

const Command command_exec = {
    .name = "exec",
    .operands = "--toolchain NAME -- COMMAND...",
    .most = G_MAXUINT,
    .program = PROGRAM_FIRST,
    .summary = "Build or run your own program with a toolchain's compilers",
    .options = "toolchain root arch emulate setup yes",
    .own_options =
        (const GOptionEntry[]){
            {"print", 0, 0, G_OPTION_ARG_FILENAME, &print_form,
             "Run nothing; print the environment as shell code (sh) or a modulefile (module)",
             "FORM"},
            {0}},
    .check = check,
    .run = exec,
};

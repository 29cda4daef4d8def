/* A profiler's hooks, built as profilers are: for the host only. */
int functions_entered;

void __cyg_profile_func_enter(void *function, void *caller)
{
    functions_entered++;
}

void __cyg_profile_func_exit(void *function, void *caller)
{
}

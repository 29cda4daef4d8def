/* Stands in for the hooks that communication and profiling libraries preload. It calls glibc's
 * private lookup, outside the handler that makes "not found" a plain NULL. */
void *_dl_sym(void *handle, const char *name, void *caller);

void *dlsym(void *handle, const char *name)
{
    return _dl_sym(handle, name, __builtin_return_address(0));
}

/* Preloaded, it kills the program just before its KILL_AT-th renaming or removal of a finished file. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void step(void) {
    static int steps;
    if (++steps == atoi(getenv("KILL_AT"))) raise(SIGKILL);
}

int rename(const char *from, const char *to) {
    step();
    return ((int (*)(const char *, const char *))dlsym(RTLD_NEXT, "rename"))(from, to);
}

int unlink(const char *path) {
    if (!strstr(path, ".part")) step();
    return ((int (*)(const char *))dlsym(RTLD_NEXT, "unlink"))(path);
}

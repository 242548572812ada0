/* keeps-subnormals LIBRARY: fails if loading the shared library turns on flush-to-zero. */
#include <dlfcn.h>
#include <float.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2 || !dlopen(argv[1], RTLD_NOW)) {
        fprintf(stderr, "%s\n", argc == 2 ? dlerror() : "usage: keeps-subnormals LIBRARY");
        return 2;
    }
    volatile float smallest_normal = FLT_MIN;
    volatile float half = smallest_normal / 2;
    return half * 2 != smallest_normal;
}

#include "harness.h"

#ifdef _WIN32
#include <windows.h>
#elif !defined(__wasm__)
#include <sys/mman.h>
#endif

bool guard_before;

/* A multiple of every page size in use. Mappings are kept for reuse, as emulators map slowly. */
enum { PAGE = 65536, MOST_BUFFERS = 64 };
static struct {
    char *start;
    size_t size;
} areas[MOST_BUFFERS];
static size_t in_use;

static char *map_between_guards(size_t size) {
#ifdef _WIN32
    char *all = VirtualAlloc(NULL, size + 2 * PAGE, MEM_RESERVE, PAGE_NOACCESS);
    EXPECT(all && VirtualAlloc(all + PAGE, size, MEM_COMMIT, PAGE_READWRITE), "out of memory");
#elif defined(__wasm__) /* It cannot protect pages. */
    char *all = aligned_alloc(PAGE, size + 2 * (size_t)PAGE);
    EXPECT(all, "out of memory");
#else
    char *all = mmap(NULL, size + 2 * (size_t)PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(all != MAP_FAILED && !mprotect(all + PAGE, size, PROT_READ | PROT_WRITE),
           "out of memory");
#endif
    return all + PAGE;
}

void *new_bytes(size_t bytes) {
    EXPECT(in_use < MOST_BUFFERS, "call release_buffers more often");
    size_t slot = in_use++;
    if (areas[slot].size <= bytes) {
        areas[slot].size = (2 * bytes / PAGE + 1) * PAGE;
        areas[slot].start = map_between_guards(areas[slot].size);
    }
    /* A pattern that no result has, so that a missing store shows. */
    return memset(areas[slot].start + (guard_before ? 0 : areas[slot].size - bytes), 0x7A, bytes);
}

void release_buffers(void) {
    in_use = 0;
    guard_before = random_below(2);
}

void *new_buffer(simdact_type type, size_t n) { return new_bytes(n * format_of(type)->size); }

void *random_buffer(simdact_type type, size_t n, double low, double high) {
    void *buffer = new_buffer(type, n);
    for (size_t i = 0; i < n; i++)
        set_value_at(type, buffer, i, random_between(low, high));
    return buffer;
}

void *copy_of(simdact_type type, size_t n, const void *from) {
    return memcpy(new_buffer(type, n), from, n * format_of(type)->size);
}

void *buffer_of(simdact_type type, size_t n, const double *values) {
    void *buffer = new_buffer(type, n);
    for (size_t i = 0; i < n; i++)
        set_value_at(type, buffer, i, values[i]);
    return buffer;
}

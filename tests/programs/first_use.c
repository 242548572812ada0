/* Many threads make the library's first call at once, while one changes the cap. */
#include <pthread.h>
#include <simdact.h>
#include <stdio.h>

enum { THREADS = 16, N = 1000 };
static pthread_barrier_t start;

static void *call(void *is_capper) {
    float x[N] = {0};
    pthread_barrier_wait(&start);
    if (is_capper && simdact_set_max_isa("scalar") != SIMDACT_OK)
        return &start;
    return simdact_forward_f32(simdact_sigmoid(), N, x, x) == SIMDACT_OK && x[N - 1] == 0.5F
               ? NULL
               : &start;
}

int main(void) {
    pthread_t threads[THREADS];
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        if (pthread_create(&threads[i], NULL, call, i == THREADS / 2 ? &start : NULL) != 0)
            return 1;
    }
    int failures = 0;
    for (int i = 0; i < THREADS; i++) {
        void *failure = NULL;
        pthread_join(threads[i], &failure);
        failures += failure != NULL;
    }
    printf("%d threads failed, and the kernels are %s\n", failures, simdact_isa_name());
    return failures != 0 || simdact_isa_name()[0] != 's';
}

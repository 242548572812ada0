/* Calls on more than 2^32 elements, in place. Needs 9 GB, and is skipped without them. The times
 * are printed to show that they grow linearly, and are not judged. */
#include <simdact.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { BF16_ONE = 0x3F80, BF16_HALF = 0x3F00 };

static void fill(uint16_t *x, size_t n, uint16_t value) {
    for (size_t i = 0; i < n; i++)
        x[i] = value;
}

static int differs(const char *what, simdact_status status, const uint16_t *x, size_t n,
                   uint16_t wanted) {
    uint16_t difference = 0;
    for (size_t i = 0; i < n; i++)
        difference |= x[i] ^ wanted;
    printf("%s on %zu elements: %s\n", what, n, status || difference ? "wrong" : "right");
    return status || difference;
}

int main(void) {
    const size_t rows = 32768, cols = 133120, n = rows * cols;
    if ((size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) < 3 * n)
        return 77;
    uint16_t *x = malloc(n * sizeof *x), *bias = calloc(cols, sizeof *bias);
    int failed = !x || !bias;
    for (size_t part = n / 64; part <= n && !failed; part *= 4) {
        fill(x, part, 0);
        clock_t start = clock();
        simdact_status status = simdact_forward_bf16(simdact_sigmoid(), part - 1, x, x);
        printf("%.3f ns per element; ",
               1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)part);
        failed = differs("sigmoid", status, x, part - 1, BF16_HALF) || x[part - 1] != 0;
    }
    if (!failed) {
        simdact_shape shape = {rows, cols, 1};
        x[n - 1] = BF16_HALF;
        fill(bias, cols, BF16_HALF);
        failed |=
            differs("bias", simdact_bias_bf16(simdact_relu(), shape, x, x, bias), x, n, BF16_ONE);
        failed |=
            differs("softmax", simdact_softmax_bf16(shape, x, x), x, n, 0x36FC); /* 1 / cols */
    }
    free(x);
    free(bias);
    return failed;
}

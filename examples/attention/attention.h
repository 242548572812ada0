/* One head of attention in tiles, so that its matrix of scores never exists whole. */
#ifndef ATTENTION_H
#define ATTENTION_H

#include <simdact.h>

typedef struct {
    size_t queries, keys, size; /* size is the length of a query, a key and a value */
    const float *q, *k, *v;     /* [queries][size], then [keys][size] twice */
    const float *mask;          /* optional, with a column for each key */
    size_t mask_stride;         /* 0 for one row that serves every query */
    double scale, softcap;      /* a softcap of 0 is none */
    double slope;               /* multiplies the mask, for ALiBi; 0 means 1 */
    double sink;                /* a logit that takes a share and has no value; -inf is none */
    size_t window;              /* if not 0, a query sees only keys less than this far from it */
    int causal;                 /* the queries are the last of the keys' tokens */
} attention_head;

/* out is [queries][size]. A query that sees no key gets zeros. */
simdact_status tiled_attention(const attention_head *head, float *out);

#endif

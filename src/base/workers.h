/* Independent items of work, shared among the processor's cores. */
#ifndef GPUOCC_BASE_WORKERS_H
#define GPUOCC_BASE_WORKERS_H

#include <stddef.h>

/* More would add memory, and little speed. */
enum { MAX_WORKERS = 8 };

/* No two calls at one time have the same `worker`, which is below MAX_WORKERS. */
typedef void work_function(void *context, size_t item, int worker);

/* Returns when every item is done. */
void share_work(size_t item_count, work_function *work, void *context);

#endif

#include "base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

struct crew {
    work_function *work;
    void *context;
    size_t item_count;
    atomic_size_t next_item;
    atomic_int next_worker;
};

static void *take_items(void *argument) {
    struct crew *crew = argument;
    int worker = crew->next_worker++;
    for (size_t item; (item = crew->next_item++) < crew->item_count;)
        crew->work(crew->context, item, worker);
    return NULL;
}

void share_work(size_t item_count, work_function *work, void *context) {
    struct crew crew = {.work = work, .context = context, .item_count = item_count};
    cpu_set_t cores;
    size_t wanted = item_count < MAX_WORKERS ? item_count : MAX_WORKERS;
    if (wanted > 1 && sched_getaffinity(0, sizeof cores, &cores) == 0 && (size_t)CPU_COUNT(&cores) < wanted)
        wanted = (size_t)CPU_COUNT(&cores);

    pthread_t threads[MAX_WORKERS];
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, take_items, &crew) == 0)
        started++;
    take_items(&crew);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

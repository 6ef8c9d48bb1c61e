#include "measure/launch_cost.h"

#include "base/terminal.h"
#include "measure/template.h"

enum { QUEUED_LAUNCHES = 200, MOST_SINGLES = 400 };

bool measure_launch_cost(struct device *device, bool thorough, struct launch_cost *cost,
                         struct error *error) {
    struct kernel kernel;
    if (!kernel_build(device, "empty", (struct binding[]){{0}}, 0, &kernel, error))
        return false;
    struct kernel_launch launch = {.kernel = &kernel};
    int singles = thorough ? MOST_SINGLES : 50;
    int batches = thorough ? 40 : 5;
    double host[MOST_SINGLES] = {0};
    double timed[MOST_SINGLES] = {0};
    bool ok = true;
    for (int i = 0; ok && i < singles; i++) {
        double start = wall_seconds();
        ok = keep_going(error) && device->ops->run(device, &launch, &timed[i], error);
        host[i] = wall_seconds() - start;
    }
    *cost = (struct launch_cost){.synchronised = statistics_of(host, singles),
                                 .timed = statistics_of(timed, singles)};
    launch.repeats = QUEUED_LAUNCHES;
    for (int i = 0; ok && i < batches; i++) {
        double start = wall_seconds();
        ok = keep_going(error) && device->ops->run(device, &launch, &timed[i], error);
        host[i] = (wall_seconds() - start) / QUEUED_LAUNCHES;
    }
    cost->queued = statistics_of(host, batches);
    device->ops->unload(device, &kernel);
    return ok;
}

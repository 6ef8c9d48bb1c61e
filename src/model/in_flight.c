#include "model/in_flight.h"

/* Newton's method, since the model has no libm. From above, it falls until it has converged. */
static double square_root(double value) {
    double root = value > 1 ? value : 1;
    for (;;) {
        double better = (root + value / root) / 2;
        if (!(better < root))
            return root;
        root = better;
    }
}

static double whole_above(double value) {
    double whole = (double)(long long)value;
    return whole < value ? whole + 1 : whole;
}

double little_rate(struct pipe pipe, double in_flight) {
    double rate = in_flight / pipe.latency;
    return rate < pipe.peak ? rate : pipe.peak;
}

double queued_rate(struct pipe pipe, double in_flight) {
    double fill = in_flight / (pipe.latency * pipe.peak);
    return pipe.peak * fill / square_root(1 + fill * fill);
}

double queued_demand(struct pipe pipe, double share) {
    return pipe.latency * pipe.peak * share / square_root(1 - share * share);
}

struct feed launch_feed(struct pipe memory, const struct launch *launch, const struct occupancy *occupancy,
                        const struct residency *residency, long long blocks, int bytes_per_thread) {
    double threads = (double)blocks * launch->threads;
    double threads_per_warp = (double)launch->threads / occupancy->warps_per_block;
    struct feed feed = {.bytes = threads * bytes_per_thread,
                        .enough_bytes = queued_demand(memory, ENOUGH_OF_PEAK)};
    feed.bandwidth = queued_rate(memory, feed.bytes);
    feed.share = feed.bandwidth / memory.peak;
    feed.enough_warps =
        whole_above(feed.enough_bytes / residency->units / threads_per_warp / bytes_per_thread);
    feed.enough_per_thread = whole_above(feed.enough_bytes / threads);
    return feed;
}

#include "model/grid.h"

#include "model/arithmetic.h"

static void place_clusters(const struct int_list *groups, int per_sm, struct residency *residency) {
    int size = residency->cluster;
    residency->blocks = residency->unused_units = 0;
    for (int i = 0; i < groups->count; i++) {
        int sms = groups->item[i];
        int blocks = sms >= size ? sms * per_sm / size * size : 0;
        residency->blocks += blocks;
        residency->unused_units += sms - min_int(sms, blocks);
    }
    residency->at_least = residency->blocks;
}

struct residency gpu_residency(const struct product *product, const struct launch *launch,
                               const struct occupancy *occupancy) {
    int units = max_int(product->units / occupancy->units, 1);
    int blocks = units * occupancy->blocks;
    struct residency residency = {units, blocks, blocks, true, max_int(launch->cluster, 1), 0};
    if (residency.cluster == 1 || blocks == 0)
        return residency;
    if (product->sm_groups.count > 0) {
        place_clusters(&product->sm_groups, occupancy->blocks, &residency);
        return residency;
    }
    /* At best the GPU is one group. At worst each group that holds a cluster wastes all but one SM of a
       second, which leaves more than half; groups smaller than a cluster are assumed not to exist. */
    int size = residency.cluster;
    residency.exact = false;
    residency.blocks = blocks / size * size;
    residency.at_least = units / (2 * size - 1) * occupancy->blocks * size;
    return residency;
}

struct waves grid_waves(const struct residency *residency, const struct occupancy *occupancy,
                        long long grid) {
    long long resident = residency->blocks;
    long long count = (grid + resident - 1) / resident;
    long long last = grid - (count - 1) * resident;
    long long first = grid < resident ? grid : resident;
    double per_block = (double)occupancy->warps_per_block / occupancy->max_warps / residency->units;
    int usable = residency->units - residency->unused_units;
    return (struct waves){
        .waves = (double)grid / (double)resident,
        .count = count,
        .last_wave = (double)last / (double)resident,
        .efficiency = (double)grid / (double)(count * resident),
        .occupancy = (double)first * per_block,
        .mean_occupancy = (double)grid / (double)count * per_block,
        .idle_units = residency->units - min_int(usable, (int)last),
        .smaller_grid = grid / resident * resident,
        .larger_grid = count * resident,
    };
}

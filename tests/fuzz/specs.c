#include "fuzz/support/fuzz.h"
#include "model/occupancy.h"
#include "specs/database.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_file(data, size);
    struct database database = database_built_in();
    struct error error;
    if (database_load(&database, &path, 1, &error)) {
        /* Whatever is accepted must be safe to calculate with. */
        struct launch launch = DEFAULT_LAUNCH;
        launch.threads = 128;
        launch.regs = 40;
        launch.smem = 1000;
        for (int i = 0; i < database.archs.added_count; i++) {
            struct occupancy occupancy;
            occupancy_compute(database.archs.added[i], &launch, &occupancy);
            fuzz_require(occupancy.blocks >= 0, "blocks are not negative");
        }
    } else {
        fuzz_check_error(&error, path);
    }
    database_free(&database);
    return 0;
}

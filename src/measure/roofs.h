/* A roofline, measured or on paper. Rates are per second; 0 is unknown. */
#ifndef GPUOCC_MEASURE_ROOFS_H
#define GPUOCC_MEASURE_ROOFS_H

#include "device/card.h"
#include "model/roofline.h"

enum { MAX_ROOFS = 40, MAX_POINTS = 200 };

enum roof_status { ROOF_NOT_MEASURED, ROOF_MEASURED, ROOF_NOT_SUPPORTED };

struct roof_figure {
    char name[NAME_SIZE];
    enum roof kind;
    enum roof_status status;
    double measured;
    double spread;
    double theoretical;
    bool queried; /* the theoretical figure rests on the driver's clock and size, not the data sheet's */
};

enum point_kind { POINT_SWEEP, POINT_GIVEN, POINT_KERNEL, POINT_KIND_COUNT };

struct point {
    char name[NAME_LIST_SIZE];
    enum point_kind kind;
    enum roof compute; /* the roof that its arithmetic runs under */
    enum roof memory;  /* the level whose bytes the intensity counts */
    double intensity;
    double flops_per_second;
    double spread;
    double weight; /* its share of a run's time, which sizes its mark; 0 for none */
};

/* A rate that something other than the hardware imposes, such as a launch's occupancy. */
struct extra_slope {
    char label[NAME_SIZE];
    double bandwidth; /* 0 for none */
};

struct roofline {
    char title[NAME_LIST_SIZE];
    char device_id[NAME_SIZE]; /* "" for a roofline on paper */
    char driver[NAME_LIST_SIZE];
    char arch[NAME_SIZE];
    char date[NAME_SIZE];
    double clock_hz;
    double working_set_bytes;
    double seconds;
    bool by_host_clock;
    bool fits_cache; /* memory was too short for a working set far beyond the caches */
    int roof_count;
    struct roof_figure roofs[MAX_ROOFS];
    struct extra_slope extra_slope;
    int point_count;
    struct point points[MAX_POINTS];
};

void roofline_on_paper(const struct gpu *gpu, struct roofline *roofline);
bool roofline_measure(struct device *device, const struct card *card, bool quick, struct roofline *roofline,
                      struct error *error);

/* The first roof of that kind; NULL when there is none. */
const struct roof_figure *roofline_roof(const struct roofline *roofline, enum roof kind);

/* Measured where there is a measurement, else theoretical. */
double roof_height(const struct roof_figure *roof);

static inline bool roof_is_above_limit(const struct roof_figure *roof) {
    return roof->theoretical > 0 && roof->measured > roof->theoretical;
}

struct standing {
    const struct roof_figure *roof; /* that bounds the point; NULL when a roof or a figure is missing */
    double share;
};

struct standing point_standing(const struct roofline *roofline, const struct point *point);

#endif

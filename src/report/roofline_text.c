#include "base/terminal.h"
#include "report/roofline.h"
#include "report/table.h"
#include "report/units.h"

/* A sweep point and the roof that it lies on differ by noise. */
static const double SWEEP_NOISE = 1.1;

static void print_roofs(const struct roofline *roofline) {
    bool on_device = *roofline->device_id;
    double bandwidth = roof_height(roofline_roof(roofline, ROOF_DRAM));
    struct table table =
        table_new(on_device ? "Roof|>Measured|>Spread|>Theoretical|From|>Reached|>Ridge, FLOP/byte"
                            : "Roof|>Theoretical|From|>Ridge, FLOP/byte");
    for (const struct roof_figure *roof = roofline->roofs; roof < roofline->roofs + roofline->roof_count;
         roof++) {
        bool measured = roof->status == ROOF_MEASURED;
        bool limited = roof->theoretical > 0;
        table_cell(&table, "%s", roof->name);
        if (on_device) {
            table_cell(&table, "%s",
                       measured                             ? as_roof(roof->kind, roof->measured).text
                       : roof->status == ROOF_NOT_SUPPORTED ? "not supported"
                                                            : "not measured");
            table_cell(&table, "%s", measured ? as_percent(roof->spread).text : "");
        }
        table_cell(&table, "%s", limited ? as_roof(roof->kind, roof->theoretical).text : "unknown");
        table_cell(&table, "%s", !limited ? "" : roof->queried ? "queried clock" : "data sheet");
        if (on_device)
            table_cell(&table, "%s%s",
                       measured && limited ? as_percent(roof->measured / roof->theoretical).text : "",
                       roof_is_above_limit(roof) ? " !" : "");
        table_cell(&table, "%s",
                   !roof_is_memory(roof->kind) && bandwidth > 0 && roof_height(roof) > 0
                       ? as_number(roof_height(roof) / bandwidth).text
                       : "");
    }
    table_print(&table);
}

static void print_points(const struct roofline *roofline) {
    struct table table = table_new("Kernel|>FLOP/byte|>Achieved|>Spread|Bound by|>Share of roof");
    for (const struct point *point = roofline->points; point < roofline->points + roofline->point_count;
         point++) {
        struct standing standing = point_standing(roofline, point);
        table_cell(&table, "%s", point->name);
        table_cell(&table, "%s", point->intensity > 0 ? as_number(point->intensity).text : "unknown");
        table_cell(&table, "%s",
                   point->flops_per_second > 0 ? as_roof(point->compute, point->flops_per_second).text
                                               : "not measured");
        table_cell(&table, "%s", point->kind == POINT_GIVEN ? "as given" : as_percent(point->spread).text);
        table_cell(&table, "%s", standing.roof ? standing.roof->name : "unknown");
        table_cell(&table, "%s", standing.roof ? as_percent(standing.share).text : "");
    }
    putchar('\n');
    table_print(&table);
}

static void print_text(const struct roofline *roofline) {
    if (*roofline->device_id)
        paragraph("%s (%s, driver %s), measured %s\n", roofline->title, roofline->device_id, roofline->driver,
                  roofline->date);
    else
        paragraph("%s: specified peaks; nothing was measured\n", roofline->title);
    print_roofs(roofline);
    if (roofline->point_count > 0)
        print_points(roofline);
    if (*roofline->device_id)
        paragraph("\nMedians, with the interquartile range as spread; results checked; %.0f MiB of random "
                  "data; %s in all.",
                  roofline->working_set_bytes / (1 << 20), as_seconds(roofline->seconds).text);
}

void print_roofline(const struct roofline *roofline, enum format format) {
    if (format == FORMAT_TEXT) {
        print_text(roofline);
        return;
    }
    json_t *document = roofline_json(roofline);
    if (format == FORMAT_CSV)
        json_array_extend(json_object_get(document, "roofs"), json_object_get(document, "points"));
    document_print(document, format, "roofs");
}

void warn_about_roofline(const struct roofline *roofline) {
    if (roofline->by_host_clock)
        notice("the device's timer disagrees with the host's clock, so the host's was used; rates may be a "
               "little low");
    if (roofline->fits_cache)
        notice(
            "memory was too short for a working set far beyond the cache, so the dram roof may be too high");
    for (const struct roof_figure *roof = roofline->roofs; roof < roofline->roofs + roofline->roof_count;
         roof++)
        if (roof_is_above_limit(roof))
            notice("%s measured %s, above its theoretical %s: the clock may boost past its rating, or the "
                   "entry is wrong",
                   roof->name, as_roof(roof->kind, roof->measured).text,
                   as_roof(roof->kind, roof->theoretical).text);
    for (const struct point *point = roofline->points; point < roofline->points + roofline->point_count;
         point++) {
        struct standing standing = point_standing(roofline, point);
        if (standing.roof && standing.share > (point->kind == POINT_GIVEN ? 1 : SWEEP_NOISE))
            notice("'%s' is above the %s roof, at %s of it: %s", point->name, standing.roof->name,
                   as_percent(standing.share).text,
                   point->kind != POINT_GIVEN ? "the device's speed changed during the run"
                   : roof_is_memory(standing.roof->kind)
                       ? "its data may come from a cache, or its figures are wrong"
                       : "check its figures and --point-roof");
    }
}

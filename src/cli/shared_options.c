#include "cli/shared_options.h"

#include "base/terminal.h"
#include "report/plot.h"

const struct option_spec DEVICE_OPTION[] = {
    {"device", "ID", "cuda:N or opencl:N (default: the first GPU, else a CPU)", 0}, {0}};

const struct option_spec PICTURE_OPTIONS[] = {
    {"output", "FILE", "write a picture: .svg, .png, .pdf, or .gp for its script", 'o'},
    {"plot", NULL, "draw on the terminal", 0},
    {0},
};

bool open_chosen_device(const struct invocation *call, struct device *device, struct card *card,
                        struct error *error) {
    struct device_info info;
    if (!device_choose(option(call, "device"), &info, error) || !device_open(device, &info, error))
        return false;
    card_identify(&call->database, &info, card);
    card_notice_differences(card);
    /* Only now, since PoCL's compiler installs a handler of its own as it starts. */
    catch_interrupt();
    return true;
}

bool check_picture_options(const struct invocation *call, struct error *error) {
    if (option(call, "plot") && call->format != FORMAT_TEXT)
        return fail(error, STATUS_INPUT, "--plot would mix a picture into JSON or CSV; use -o FILE");
    return !option(call, "output") || plot_check_path(option(call, "output"), error);
}

bool draw_pictures(const struct invocation *call, draw_function *draw, const void *result,
                   struct error *error) {
    return (!option(call, "output") || draw(result, option(call, "output"), error)) &&
           (!option(call, "plot") || draw(result, NULL, error));
}

/* Options that several commands take. */
#ifndef GPUOCC_CLI_SHARED_OPTIONS_H
#define GPUOCC_CLI_SHARED_OPTIONS_H

#include "cli/command.h"
#include "device/card.h"

extern const struct option_spec DEVICE_OPTION[];
extern const struct option_spec PICTURE_OPTIONS[];

/* Opens the device that --device picks, says where it differs from its entry and whether another process is
   using it, and catches Ctrl-C. */
bool open_chosen_device(const struct invocation *call, struct device *device, struct card *card,
                        struct error *error);

/* For --device all: each GPU once, through CUDA where it can be; with no GPU, every other device. On success
   the caller opens each in turn, and frees the inventory. Its problems, already reported, are the cards that
   did not answer. */
bool wants_all_devices(const struct invocation *call);
bool list_all_gpus(struct inventory *gpus, struct error *error);
bool open_listed_device(const struct invocation *call, const struct device_info *info, struct device *device,
                        struct card *card, struct error *error);

/* Call before any long work. */
bool check_picture_options(const struct invocation *call, struct error *error);

/* Draws on the terminal (a NULL path) for --plot, and into the file for --output. */
typedef bool draw_function(const void *result, const char *path, struct error *error);
bool draw_pictures(const struct invocation *call, draw_function *draw, const void *result,
                   struct error *error);

#endif

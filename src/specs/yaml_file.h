/* A small YAML file as a tree whose errors name their line. */
#ifndef GPUOCC_SPECS_YAML_FILE_H
#define GPUOCC_SPECS_YAML_FILE_H

#include "base/error.h"

#include <yaml.h>

enum { YAML_MAX_BYTES = 1 << 20, YAML_MAX_DEPTH = 8 };

struct yaml_file {
    const char *path;
    yaml_document_t document;
    yaml_node_t *root; /* always a mapping */
};

bool yaml_file_open(struct yaml_file *file, const char *path, struct error *error);
void yaml_file_close(struct yaml_file *file);

/* Puts FILE:LINE before the error, and returns false. */
bool yaml_blame(const struct yaml_file *file, const yaml_node_t *node, struct error *error);
#define yaml_fail(file, node, error, ...)                                                                    \
    (error_set(error, STATUS_INPUT, __VA_ARGS__), yaml_blame(file, node, error), false)

/* Fails for anything but a single value. */
bool yaml_text(const struct yaml_file *file, const yaml_node_t *node, const char **text, struct error *error);

/* A single value counts as a list of one, and an empty value as a list of none. */
int yaml_length(const yaml_node_t *node);
yaml_node_t *yaml_item(struct yaml_file *file, yaml_node_t *node, int index);

/* Fails unless the node is a mapping whose keys are plain and all different. */
bool yaml_pairs(struct yaml_file *file, const yaml_node_t *node, int *count, struct error *error);

struct yaml_pair {
    const char *key;
    yaml_node_t *key_node;
    yaml_node_t *value;
};

/* These need a mapping that yaml_pairs accepts. Keys match in any letter case. */
struct yaml_pair yaml_pair_at(struct yaml_file *file, const yaml_node_t *mapping, int index);
yaml_node_t *yaml_find(struct yaml_file *file, const yaml_node_t *mapping, const char *key);

#endif

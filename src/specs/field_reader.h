/* One YAML value into one field of an entry. */
#ifndef GPUOCC_SPECS_FIELD_READER_H
#define GPUOCC_SPECS_FIELD_READER_H

#include "specs/schema.h"
#include "specs/yaml_file.h"

bool field_read(struct yaml_file *file, yaml_node_t *node, const struct field *field, void *entry,
                struct error *error);

#endif

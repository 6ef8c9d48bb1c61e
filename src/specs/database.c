#include "specs/database.h"

#include "base/nearest.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct key {
    char text[NAME_SIZE];
};

static size_t brand_length(const char *text, bool at_start) {
    enum { ANYWHERE = 3 };
    static const char *const BRANDS[] = {"(r)",   "(tm)", "graphics", "nvidia",   "geforce",
                                         "tesla", "amd",  "radeon",   "instinct", "intel"};
    for (int i = 0; i < (at_start ? COUNT_OF(BRANDS) : ANYWHERE); i++)
        if ((*text | ' ') == BRANDS[i][0] && strncasecmp(text, BRANDS[i], strlen(BRANDS[i])) == 0)
            return strlen(BRANDS[i]);
    return 0;
}

/* "NVIDIA GeForce RTX 4090" and "rtx4090" have one key; so have sm_90a, compute_90 and sm90. */
static struct key key_of(const char *name) {
    struct key key = {""};
    size_t length = 0;
    if (strncasecmp(name, "compute_", 8) == 0) {
        key = (struct key){"sm"};
        length = 2;
        name += 8;
    }
    bool has_features = strncasecmp(name, "gfx", 3) == 0; /* gfx90a:xnack- */
    for (const char *at = name; *at && !(has_features && *at == ':') && length < sizeof key.text - 1; at++) {
        size_t brand = brand_length(at, length == 0);
        unsigned char letter = (unsigned char)*at;
        if (brand > 0)
            at += brand - 1;
        else if (isalnum(letter) || letter >= 0x80)
            key.text[length++] = (char)tolower(letter);
    }
    if (strncmp(key.text, "sm", 2) == 0 && length > 3 && strspn(key.text + 2, "0123456789") == length - 3 &&
        strchr("af", key.text[length - 1]))
        key.text[length - 1] = '\0';
    if (length == 0)
        text_copy(key.text, sizeof key.text, name);
    return key;
}

static bool list_has(const char *names, const struct key *wanted) {
    char name[NAME_SIZE];
    while (text_next_line(&names, name, sizeof name))
        if (strcmp(key_of(name).text, wanted->text) == 0)
            return true;
    return false;
}

static int shelf_count(const struct shelf *shelf) {
    return shelf->built_in_count + shelf->added_count;
}

static const struct label *shelf_at(const struct shelf *shelf, int index) {
    if (index >= shelf->built_in_count)
        return shelf->added[index - shelf->built_in_count];
    return (const void *)((const char *)shelf->built_in + (size_t)index * shelf->kind->size);
}

static const struct label *latest_version(const struct shelf *shelf, const struct label *entry) {
    for (int i = shelf->added_count - 1; i >= 0; i--) {
        const struct label *added = shelf->added[i];
        if (strcasecmp(added->name, entry->name) == 0)
            return added;
    }
    return entry;
}

bool shelf_add(struct shelf *shelf, const void *entry, struct error *error) {
    if (shelf->added_count == MAX_ADDED_ENTRIES)
        return fail(error, STATUS_INPUT, "past the limit of %d %s", MAX_ADDED_ENTRIES, shelf->kind->section);
    if (!shelf->added)
        shelf->added = calloc(MAX_ADDED_ENTRIES, sizeof *shelf->added);
    void *copy = shelf->added ? malloc(shelf->kind->size) : NULL;
    if (!copy)
        return fail(error, STATUS_INPUT, "out of memory");
    shelf->added[shelf->added_count++] = memcpy(copy, entry, shelf->kind->size);
    return true;
}

static void shelf_free(struct shelf *shelf) {
    while (shelf->added_count > 0)
        free(shelf->added[--shelf->added_count]);
    free(shelf->added);
    shelf->added = NULL;
}

void database_free(struct database *database) {
    shelf_free(&database->archs);
    shelf_free(&database->products);
}

const void *shelf_next(const struct shelf *shelf, int *cursor) {
    while (*cursor < shelf_count(shelf)) {
        const struct label *entry = shelf_at(shelf, (*cursor)++);
        if (latest_version(shelf, entry) == entry)
            return entry;
    }
    return NULL;
}

const void *shelf_find(const struct shelf *shelf, const char *name) {
    /* Two names can share a key, so the exact one goes first. */
    for (int i = shelf_count(shelf) - 1; i >= 0; i--)
        if (strcasecmp(shelf_at(shelf, i)->name, name) == 0)
            return shelf_at(shelf, i);
    struct key wanted = key_of(name);
    for (int i = shelf_count(shelf) - 1; i >= 0; i--) {
        const struct label *entry = shelf_at(shelf, i);
        if (list_has(entry->name, &wanted) || list_has(entry->aliases, &wanted))
            return latest_version(shelf, entry);
    }
    return NULL;
}

struct gpu database_gpu_of(const struct database *database, const struct product *product) {
    return (struct gpu){shelf_find(&database->archs, product->architecture), product};
}

const struct product *database_match_driver(const struct database *database, const char *driver_name,
                                            int units) {
    struct key wanted = key_of(driver_name);
    const struct product *best = NULL;
    const struct product *product;
    for (int cursor = 0; (product = shelf_next(&database->products, &cursor));)
        if (list_has(product->driver_names, &wanted) &&
            (!best || abs(product->units - units) <= abs(best->units - units)))
            best = product;
    return best;
}

static void offer_shelf(const struct shelf *shelf, struct nearest *nearest) {
    for (int i = shelf_count(shelf) - 1; i >= 0; i--) {
        const struct label *entry = shelf_at(shelf, i);
        nearest_offer(nearest, key_of(entry->name).text, entry->name);
        char alias[NAME_SIZE];
        for (const char *aliases = entry->aliases; text_next_line(&aliases, alias, sizeof alias);)
            nearest_offer(nearest, key_of(alias).text, entry->name);
    }
}

bool database_find(const struct database *database, const char *name, struct gpu *gpu, struct error *error) {
    *gpu = (struct gpu){shelf_find(&database->archs, name), NULL};
    if (gpu->arch)
        return true;
    const struct product *product = shelf_find(&database->products, name);
    if (!product)
        product = database_match_driver(database, name, MAX_UNITS);
    if (product) {
        *gpu = database_gpu_of(database, product);
        return true;
    }
    struct key wanted = key_of(name);
    struct nearest nearest = {.wanted = wanted.text};
    offer_shelf(&database->archs, &nearest);
    offer_shelf(&database->products, &nearest);
    error_set(error, STATUS_INPUT, "no GPU is called '%.80s' ('gpuocc gpus' lists them)", name);
    nearest_suggest(&nearest, error);
    return false;
}

bool database_name_is_family(const struct database *database, const char *name, const struct product *found) {
    struct key wanted = key_of(name);
    if (list_has(found->label.name, &wanted) || list_has(found->driver_names, &wanted))
        return false;
    const struct product *product;
    for (int cursor = 0; (product = shelf_next(&database->products, &cursor));)
        if (product != found && strcmp(product->architecture, found->architecture) == 0 &&
            strncmp(key_of(product->label.name).text, wanted.text, strlen(wanted.text)) == 0)
            return true;
    return false;
}

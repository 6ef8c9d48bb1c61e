#include "readers/kernels/input.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "readers/kernels/binary.h"
#include "readers/kernels/log.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <jansson.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_BYTES = 4096 };

static void fault_from_errno(const char *path, int cause, struct kernel_list *list) {
    struct error error;
    error_set(&error, STATUS_INPUT, "%s", strerror(cause));
    kernels_fault(list, path, &error);
}

/* False for a pipe, and for a file that is not one of the binaries read here. */
static bool read_mapped_binary(const char *path, struct kernel_list *list, bool *is_text) {
    struct stat status;
    *is_text = true;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    char head[HEAD_BYTES];
    ssize_t length = read(file, head, sizeof head);
    bool binary = length > 0 && is_binary((struct span){head, (size_t)length});
    *is_text = length <= 0 || !memchr(head, '\0', (size_t)length);
    size_t size = (size_t)status.st_size;
    void *data = binary ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    if (data == MAP_FAILED)
        return false;
    read_binary((struct span){data, size}, true, path, list);
    munmap(data, size);
    read_triton_launch(path, list);
    return true;
}

static bool compile_for_targets(const struct source *source, const struct build *build,
                                struct kernel_list *list, struct error *error) {
    for (int i = 0; i == 0 || i < build->target_count; i++) {
        progress("Compiling %s", source->path);
        if (read_source(source, build, build->targets[i], 0, list, error))
            continue;
        if (error->status == STATUS_DEVICE)
            return false;
        kernels_fault(list, "", error);
    }
    return true;
}

static bool check_text(const char *path, struct span contents, struct error *error) {
    /* UTF-16 starts with a byte-order mark, or has a NUL beside each ASCII letter. */
    bool utf16 = span_starts(contents, "\xFF\xFE") || span_starts(contents, "\xFE\xFF") ||
                 (contents.size > 3 && !contents.data[0] != !contents.data[1] &&
                  !contents.data[1] == !contents.data[3] && !contents.data[0] == !contents.data[2]);
    return check_is_text(path, contents.data, contents.size, error) ||
           (!utf16 &&
            fail(error, STATUS_INPUT,
                 "%s: neither text (it holds NUL bytes) nor an ELF file, archive, fatbin or offload bundle; "
                 "unpack it if it is compressed, or convert UTF-16 with: iconv -f UTF-16 -t UTF-8",
                 path));
}

/* With no `build`, a source is read as a log, in which there are no kernels. */
static bool read_whole(const char *path, const struct build *build, struct kernel_list *list,
                       struct source *kept, struct error *error) {
    struct stat status;
    struct bytes contents = {0};
    struct source source = {.path = path};
    bool ok = true;
    bool readable =
        stat(path, &status) != 0 || status.st_size <= MAX_TEXT_BYTES ||
        fail(error, STATUS_INPUT, "%s: larger than the limit of %d MiB", path, MAX_TEXT_BYTES >> 20);
    readable = readable && file_read(path, MAX_TEXT_BYTES, &contents, error);
    struct span bytes = {contents.data, contents.size};
    if (readable && is_binary(bytes)) {
        read_binary(bytes, false, path, list);
    } else if (!readable || !check_text(path, bytes, error)) {
        kernels_fault(list, "", error);
    } else if (build && is_source(path, contents.data, &source.is_ptx)) {
        source.text = contents.data;
        ok = compile_for_targets(&source, build, list, error);
    } else {
        read_log(contents.data, contents.size, path, list);
    }
    if (kept && source.text)
        *kept = source;
    else
        free(contents.data);
    return ok;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* A library often has several names. */
static bool is_new_file(const char *path, json_t *seen) {
    struct stat status;
    char identity[64];
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    snprintf(identity, sizeof identity, "%llu %llu", (unsigned long long)status.st_dev,
             (unsigned long long)status.st_ino);
    return !json_object_get(seen, identity) && json_object_set_new(seen, identity, json_null()) == 0;
}

static void walk_folder(const char *path, bool with_logs, struct kernel_list *list) {
    json_t *seen = or_exit(json_object());
    FTS *walk = or_exit(
        fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name));
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        struct kernel_list found = {0};
        bool is_text;
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
            fault_from_errno(entry->fts_path, entry->fts_errno, &found);
        else if (!is_new_file(entry->fts_path, seen))
            continue;
        else if (access(entry->fts_path, R_OK) != 0)
            fault_from_errno(entry->fts_path, errno, &found);
        else if (!read_mapped_binary(entry->fts_path, &found, &is_text) && with_logs && is_text)
            read_whole(entry->fts_path, NULL, &found, NULL, &(struct error){0});
        progress("Reading %s", entry->fts_path);
        kernels_take(list, &found, entry->fts_path);
    }
    fts_close(walk);
    json_decref(seen);
}

/* Logs beside binaries would only repeat their kernels. */
static void read_folder(const char *path, struct kernel_list *list) {
    size_t before = list->count + list->faults;
    walk_folder(path, false, list);
    if (list->count + list->faults == before)
        walk_folder(path, true, list);
}

bool read_kernels(const char *path, const struct build *build, struct kernel_list *list, struct source *kept,
                  struct error *error) {
    struct stat status;
    if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        read_folder(path, list);
        return true;
    }
    struct kernel_list found = {0};
    bool ok = read_mapped_binary(path, &found, &(bool){0}) || read_whole(path, build, &found, kept, error);
    kernels_take(list, &found, path);
    return ok;
}

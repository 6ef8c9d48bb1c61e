#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

FILE *file_open(const char *path, struct error *error) {
    if (strcmp(path, "-") == 0)
        return stdin;
    FILE *file = is_folder(path) ? NULL : fopen(path, "rbe");
    if (!file)
        error_set(error, STATUS_INPUT, "%s: %s", path, strerror(is_folder(path) ? EISDIR : errno));
    return file;
}

void file_close(FILE *file) {
    if (file && file != stdin)
        fclose(file);
}

static bool read_stream(FILE *file, size_t limit, struct bytes *contents, struct error *error) {
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        if (capacity > limit)
            capacity = limit + 1;
        char *larger = realloc(contents->data, capacity + 1);
        if (!larger)
            return fail(error, STATUS_INPUT, "out of memory");
        contents->data = larger;
        contents->size += fread(larger + contents->size, 1, capacity - contents->size, file);
        larger[contents->size] = '\0';
        if (ferror(file))
            return fail(error, STATUS_INPUT, "%s", strerror(errno));
        if (contents->size > limit)
            return fail(error, STATUS_INPUT, "larger than the limit of %zu MiB", limit >> 20);
        if (contents->size < capacity)
            return true;
    }
}

bool file_read(const char *path, size_t limit, struct bytes *contents, struct error *error) {
    *contents = (struct bytes){0};
    FILE *file = file_open(path, error);
    if (!file)
        return false;
    bool ok = read_stream(file, limit, contents, error);
    file_close(file);
    if (ok)
        return true;
    free(contents->data);
    *contents = (struct bytes){0};
    return fail_in(error, "%s", path);
}

static bool cannot_write(const char *path, int cause, struct error *error) {
    return fail(error, STATUS_INPUT, "cannot write %s: %s", path, strerror(cause));
}

bool file_replace(const char *path, const void *data, size_t size, struct error *error) {
    char scratch[PATH_MAX] = "";
    if (!text_append(scratch, sizeof scratch, "%s.%d.part", path, (int)getpid()))
        return cannot_write(path, ENAMETOOLONG, error);
    FILE *file = fopen(scratch, "wbxe");
    if (!file)
        return cannot_write(path, errno, error);
    bool written = fwrite(data, 1, size, file) == size;
    if (fclose(file) == 0 && written && rename(scratch, path) == 0)
        return true;
    int cause = errno;
    unlink(scratch);
    return cannot_write(path, cause, error);
}

bool file_check_writable(const char *path, struct error *error) {
    char copy[PATH_MAX];
    if (!text_copy(copy, sizeof copy, path))
        return cannot_write(path, ENAMETOOLONG, error);
    if (is_folder(path))
        return cannot_write(path, EISDIR, error);
    return access(dirname(copy), W_OK | X_OK) == 0 || cannot_write(path, errno, error);
}

size_t bom_length(const char *data, size_t size) {
    return size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool check_is_text(const char *path, const char *data, size_t size, struct error *error) {
    if (!memchr(data, '\0', size))
        return true;
    return fail(error, STATUS_INPUT,
                "%s: holds NUL bytes, so it is not UTF-8 text; if it is UTF-16, convert it with: iconv -f "
                "UTF-16 -t UTF-8",
                path);
}

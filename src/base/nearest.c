#include "base/nearest.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST = 63 };

static int edit_distance(const char *a, const char *b) {
    int a_length = (int)strnlen(a, LONGEST);
    int b_length = (int)strnlen(b, LONGEST);
    int row[LONGEST + 1] = {0};
    for (int j = 0; j <= b_length; j++)
        row[j] = j;
    for (int i = 1; i <= a_length; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b_length; j++) {
            int changed = diagonal + (tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]));
            int gapped = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = changed < gapped ? changed : gapped;
        }
    }
    return row[b_length];
}

void nearest_offer(struct nearest *nearest, const char *spelling, const char *name) {
    int length = (int)strlen(nearest->wanted);
    bool contains = length > 2 && strcasestr(spelling, nearest->wanted);
    int distance = contains ? 0 : edit_distance(nearest->wanted, spelling);
    if (distance > (length < 4 ? 1 : 2 + length / 8))
        return;
    for (int i = 0; i < nearest->count; i++)
        if (strcmp(nearest->name[i], name) == 0)
            return;
    int place = nearest->count;
    nearest->count += place < NEAREST_KEPT;
    for (; place > 0 && nearest->distance[place - 1] > distance; place--) {
        if (place < NEAREST_KEPT) {
            nearest->name[place] = nearest->name[place - 1];
            nearest->distance[place] = nearest->distance[place - 1];
        }
    }
    if (place < NEAREST_KEPT) {
        nearest->name[place] = name;
        nearest->distance[place] = distance;
    }
}

void nearest_suggest(const struct nearest *nearest, struct error *error) {
    for (int i = 0; i < nearest->count; i++) {
        bool last = i == nearest->count - 1;
        const char *lead = i == 0 ? "; did you mean " : last ? " or " : ", ";
        text_append(error->message, sizeof error->message, "%s%s%s", lead, nearest->name[i], last ? "?" : "");
    }
}

#include "base/terminal.h"
#include "base/text.h"
#include "report/prediction.h"
#include "report/table.h"
#include "report/units.h"
#include "report/words.h"

static struct phrase describe_step(const struct step *step) {
    static const char *const FORMS[][3] = {
        [OP_ADD] = {"", " + ", ""},
        [OP_MULTIPLY] = {"", " x ", ""},
        [OP_DIVIDE_DOWN] = {"", " / ", ", rounded down"},
        [OP_DIVIDE_UP] = {"", " / ", ", rounded up"},
        [OP_ROUND_UP] = {"", " up to a multiple of ", ""},
        [OP_MIN] = {"the smaller of ", " and ", ""},
        [OP_MAX] = {"the larger of ", " and ", ""},
    };
    struct phrase phrase = {""};
    const char *const *form = FORMS[step->operation];
    if (step->operation == OP_NEXT_SIZE)
        text_append(phrase.text, sizeof phrase.text, "%s up to the next size on offer",
                    as_count(step->left).text);
    else if (step->operation != OP_GIVEN)
        text_append(phrase.text, sizeof phrase.text, "%s%s%s%s%s", form[0], as_count(step->left).text,
                    form[1], as_count(step->right).text, *form[2] && step->left % step->right ? form[2] : "");
    return phrase;
}

static struct working work_out(const struct prediction *prediction) {
    struct working working;
    struct occupancy again;
    occupancy_explain(prediction->gpu.arch, &prediction->launch, &again, &working);
    return working;
}

json_t *working_json(const struct prediction *prediction) {
    struct working working = work_out(prediction);
    json_t *steps = json_array();
    for (const struct step *step = working.step; step < working.step + working.count; step++)
        json_array_append_new(steps, json_pack("{s:s, s:s, s:o, s:i}", "limit", LIMIT_KEYS[step->limit],
                                               "meaning", step->meaning, "arithmetic",
                                               json_text(describe_step(step).text), "result", step->result));
    return steps;
}

static void add_line(struct table *table, const char *topic, const char *meaning, const char *arithmetic,
                     const char *result) {
    table_cell(table, "%s", topic);
    table_cell(table, "%s", meaning);
    table_cell(table, "%s", arithmetic);
    table_cell(table, "= %s", result);
}

void print_working(const struct prediction *prediction) {
    const struct occupancy *occupancy = &prediction->occupancy;
    struct words words = words_for(prediction->gpu.arch, occupancy);
    struct working working = work_out(prediction);
    struct table table = table_new("Working|||");
    for (int i = 0; i < working.count; i++) {
        const struct step *step = &working.step[i];
        bool starts = i == 0 || step->limit != working.step[i - 1].limit;
        add_line(&table, starts ? words.limit[step->limit] : "", step->meaning, describe_step(step).text,
                 as_count(step->result).text);
    }
    struct phrase meaning = {""};
    struct phrase least = {"the least of"};
    const char *separator = " ";
    for (enum limit limit = 0; limit < LIMIT_COUNT; limit++) {
        if (occupancy->limit[limit] == UNLIMITED)
            continue;
        text_append(least.text, sizeof least.text, "%s%d", separator, occupancy->limit[limit]);
        separator = ", ";
    }
    text_append(meaning.text, sizeof meaning.text, "%ss %s", words.block, words.an_sm);
    add_line(&table, "answer", meaning.text, least.text, as_count(occupancy->blocks).text);
    struct phrase share = {""};
    text_append(share.text, sizeof share.text, "%d x %d / %d", occupancy->blocks, occupancy->warps_per_block,
                occupancy->max_warps);
    add_line(&table, "", "occupancy", share.text, as_percent(occupancy_share(occupancy)).text);
    table_print(&table);
    putchar('\n');
}

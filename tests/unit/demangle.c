#include "base/demangle.h"
#include "base/text.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static void assert_gives(char *result, const char *expected) {
    assert_string_equal(result, expected);
    free(result);
}

TEST(only_cpp_names_change) {
    assert_gives(demangle("_Z9tide_stepPfS_i"), "tide_step(float*, float*, int)");
    assert_gives(demangle("f"), "f");
    assert_gives(demangle("_Z99cut"), "_Z99cut");
}

TEST(names_past_1024_characters_are_demangled) {
    char name[4096] = "_Z1kI";
    for (int i = 0; i < 500; i++)
        text_append(name, sizeof name, "Li%dE", i);
    text_append(name, sizeof name, "Evv");
    char *whole = demangle(name);
    assert_non_null(strstr(whole, "498, 499>()"));
    free(whole);
}

TEST(a_name_that_doubles_at_each_step_is_left_alone) {
    char name[1024] = "_Z1k1AIiiE";
    for (const char *digit = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit; digit++)
        text_append(name, sizeof name, "S_IS%c_S%c_E", *digit, *digit);
    assert_gives(demangle(name), name);
}

TEST(shortening_gives_up_the_least_telling_parts_first) {
    const char *name = "void ns::(anonymous namespace)::fold<ns::Tile<128, 64, 32>, float>(float*, int)";
    assert_gives(shorten_name(name, 100), name);
    assert_gives(shorten_name(name, 75), name + 5);
    assert_gives(shorten_name(name, 62), "ns::(anonymous namespace)::fold<ns::Tile<128, 64, 32>, float>");
    assert_gives(shorten_name(name, 40), "fold<Tile<128, 64, 32>, float>");
    assert_gives(shorten_name(name, 25), "fold<Tile<...>, float>");
    assert_gives(shorten_name(name, 12), "fold<Ti...t>");
    assert_gives(shorten_name("a\033[2Jb", 20), "a?[2Jb");
    assert_gives(shorten_name("ééééééééééééé", 10), "ééé...");
}

RUN_TESTS(CASE(only_cpp_names_change), CASE(names_past_1024_characters_are_demangled),
          CASE(a_name_that_doubles_at_each_step_is_left_alone),
          CASE(shortening_gives_up_the_least_telling_parts_first))

#include "base/terminal.h"
#include "support/support.h"

#include <signal.h>
#include <stdlib.h>

TEST(only_printable_text_reaches_a_terminal) {
    char *text = printable("caf\xc3\xa9 \033[2J \xc2\x9b \xff\n");
    assert_string_equal(text, "caf\xc3\xa9 ?[2J ? ??");
    free(text);
    assert_int_equal(display_width("a\xe6\xbc\xa2"), 3);
}

TEST(one_interrupt_delivered_twice_is_not_fatal) {
    struct error error;
    catch_interrupt();
    assert_true(keep_going(&error));
    raise(SIGINT);
    raise(SIGINT);
    assert_false(keep_going(&error));
    assert_int_equal(error.status, STATUS_INTERRUPTED);
}

RUN_TESTS(CASE(only_printable_text_reaches_a_terminal), CASE(one_interrupt_delivered_twice_is_not_fatal))

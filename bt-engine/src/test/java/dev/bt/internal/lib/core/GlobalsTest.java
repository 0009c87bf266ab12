package dev.bt.internal.lib.core;

import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class GlobalsTest {
    @Test
    void randDoesNotRepeatWithinAClockTick() {
        assertThat(output("a = []\nfor 1000 { a.push(rand()) }\nprint a.unique().len()"))
                .isEqualTo("1000");
    }

    @Test
    void randKeepsLargeIntBoundsExact() {
        assertThat(output("print rand(9007199254740993, 9007199254740994)")).isEqualTo("9007199254740993");
    }

    @Test
    void exitWithoutAValuePrintsNothing() {
        assertThat(output("print 'a'\nexit()\nprint 'b'")).isEqualTo("a");
    }

    @Test
    void echoDoesNotOvertakePrint() {
        assertThat(output("print 'a'\necho 'b'")).isEqualTo("ab");
    }

    @Test
    void aRequestMayNotPauseOrSleepPastItsTimeout() {
        assertThat(Scripts.script("pause()").inRequest(30_000).failure()).contains("pause() is not allowed");
        assertThat(Scripts.script("sleep(30001)").inRequest(30_000).failure()).contains("sleep() is not allowed");
    }

    @Test
    void aLogEntryIsOneLineThatNamesItsPlace() {
        List<String> entries = Collections.synchronizedList(new ArrayList<>());
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord entry) {
                entries.add(entry.getLevel() + " " + entry.getMessage());
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        Logger logger = Logger.getLogger("dev.bt.script");
        logger.addHandler(handler);
        try {
            output("log.debug('hidden')\nfn f() {\n  log.warn('a\\nb', [1])\n}\nf()");
        } finally {
            logger.removeHandler(handler);
        }
        assertThat(entries).contains("WARNING main.bt:3: a\\nb [1]").noneMatch(entry -> entry.contains("hidden"));
    }

    @Test
    void logIsStillFreeAsAVariable() {
        assertThat(output("log += 'x'\nprint log")).isEqualTo("x");
    }
}

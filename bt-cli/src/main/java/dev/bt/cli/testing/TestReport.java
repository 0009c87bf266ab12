package dev.bt.cli.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** Prints each result on lines of its own, between whatever the scripts print. */
final class TestReport {
    private final List<TestResult> results = new ArrayList<>();
    private volatile boolean isMidLine;

    private final PrintStream console = new PrintStream(
            new OutputStream() {
                @Override
                public void write(int b) {
                    write(new byte[] {(byte) b}, 0, 1);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) {
                    if (length > 0) {
                        System.out.write(bytes, offset, length);
                        isMidLine = bytes[offset + length - 1] != '\n';
                    }
                }
            },
            true,
            UTF_8);

    /** Where scripts print. */
    PrintStream console() {
        return console;
    }

    List<TestResult> results() {
        return results;
    }

    void add(TestResult result) {
        results.add(result);
        line((result.hasFailed() ? "  FAIL " : "  ok   ") + result.name());
        if (result.failure() != null) {
            line(result.failure().indent("  FAIL ".length()).stripTrailing());
        }
    }

    void line(String text) {
        console.println(isMidLine ? System.lineSeparator() + text : text);
    }

    /** Prints the last line, and tells whether there were tests and all passed. */
    boolean finish() {
        long failed = results.stream().filter(TestResult::hasFailed).count();
        line((results.size() - failed) + " passed, " + failed + " failed");
        return failed == 0 && !results.isEmpty();
    }
}

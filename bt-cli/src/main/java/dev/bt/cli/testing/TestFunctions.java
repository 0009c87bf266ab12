package dev.bt.cli.testing;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptArray;
import java.util.List;

/** The global functions of a test file. */
public final class TestFunctions {
    private static final int JOB_POLL_MILLIS = 10;

    private TestFunctions() {}

    @Builtin(name = "test", added = true, doc = """
            Runs `body` at once as one test. A failure or fault in it ends only that test. Like everything on this \
            page, it exists only under [`bt test`](../testing.md).""", example = "test('a sum', fn() { assert_equal([1, 2].sum(), 3) })")
    public static void test(ScriptRun run, String name, Object body) {
        if (!ScriptValues.isFunction(body)) {
            throw new Fault("test() needs a function after the name, found " + ScriptValues.typeName(body));
        }
        TestFile file = run.resources().startedLocal(TestFile.class);
        if (file == null) {
            throw new Fault("test() belongs in the test file itself, not in a task or a worker");
        }
        file.test(name, body);
    }

    @Builtin(name = "assert_equal", added = true, doc = """
            Fails the test, and shows where the two differ, unless they are equal at every depth. Numbers compare by \
            value, the order of an object's keys does not count, and `'1'` is not `1`. `catch` cannot stop the failure.""", example = "assert_equal('a,b'.split(','), ['a', 'b'])")
    public static boolean assertEqual(ScriptRun run, Object actual, Object expected, @Default("") String message) {
        List<String> differences = Differences.between(actual, expected, run.deadline());
        if (!differences.isEmpty()) {
            String separator = differences.size() == 1 ? " " : "\n  ";
            throw new Fault((message.isEmpty() ? "not equal" : message) + ":" + separator
                    + String.join(separator, differences));
        }
        return true;
    }

    @Builtin(
            name = "browser",
            added = true,
            doc = "A new visitor of the site, with cookies of its own.",
            example = "assert_equal(browser().get('/').status, 200)")
    public static Browser browser(ScriptRun run) {
        return SiteUnderTest.of(run).newVisitor();
    }

    @Builtin(name = "outbox", added = true, doc = """
            The mail that the site and this file have sent since the file began, oldest first. Each message has `from`, \
            `subject`, `text` and `html`; the arrays `to`, `cc`, `bcc` and `reply_to`; and `attachments`, an array of \
            `{name, type, content}`.""", example = "assert_equal(outbox()[0].to, ['ada@example.com'])")
    public static ScriptArray outbox(ScriptRun run) {
        return ScriptValues.arrayOf(SiteUnderTest.of(run).mail());
    }

    @Builtin(
            name = "await_jobs",
            added = true,
            doc = """
            Waits until no [job](../jobs.md) is running or due, so that the test can look at what the jobs have done. It \
            does not wait for a delayed job, or for the next attempt of one that has failed.""",
            example = "browser().post('/orders', {item: 'Tea'})\nawait_jobs()\nassert_equal(outbox().len(), 1)")
    public static void awaitJobs(ScriptRun run) {
        while (Embedding.hasDueJobs(run)) {
            run.deadline().sleep(JOB_POLL_MILLIS);
        }
    }
}

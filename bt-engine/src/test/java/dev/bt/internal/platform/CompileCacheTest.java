package dev.bt.internal.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.Scripts;
import dev.bt.internal.exec.Freshness;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCacheTest {
    private final FileCache files = new FileCache();

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Unit unit(Path file) {
        return files.current(file, Project.unconfined(folder), new Freshness(true, System.nanoTime()))
                .unit(Deadline.none());
    }

    private String text(Path file) {
        return unit(file).source().text();
    }

    private Object counter(String name) {
        BtObject report = new BtObject();
        files.report(report);
        return report.get("compiled_file_" + name);
    }

    @Test
    void everyEditShowsAtOnceEvenWithTheSameSizeAndTime() throws IOException {
        for (int i = 10; i < 40; i++) {
            Path file = Files.setLastModifiedTime(write("a.bt", "" + i), FileTime.fromMillis(0));
            assertThat(text(file)).isEqualTo("" + i);
        }
        assertThat(counter("invalidations")).isEqualTo(29L);
        assertThat(counter("entries")).isEqualTo(1L);
    }

    @Test
    void aSettledFileIsNotReadAgainUntilItChangesOrItsLinkIsSwapped() throws Exception {
        FileTime time = FileTime.fromMillis(0);
        Path one = Files.setLastModifiedTime(write("one.bt", "1"), time);
        Path two = Files.setLastModifiedTime(write("two.bt", "2"), time);
        Path link = Files.createSymbolicLink(folder.resolve("current.bt"), one);
        while (!new FileStamp(two).isSettledAt(System.currentTimeMillis())) {
            Thread.sleep(100);
        }
        assertThat(unit(link)).isSameAs(unit(link));
        assertThat(List.of(counter("hits"), counter("misses"), counter("fingerprint_checks")))
                .containsExactly(1L, 1L, 0L);

        Files.delete(link);
        Files.createSymbolicLink(link, two);
        assertThat(text(link)).isEqualTo("2");

        Files.setLastModifiedTime(write("two.bt", "3"), time);
        assertThat(text(link)).isEqualTo("3");
    }

    @Test
    void savingTheSameTextCompilesNothing() throws IOException {
        assertThat(unit(write("a.bt", "1"))).isSameAs(unit(write("a.bt", "1")));
    }

    @Test
    void aBrokenOrDeletedFileNeverRunsItsOldCode() throws IOException {
        Path file = write("a.bt", "1");
        unit(file);
        write("a.bt", ")");
        assertThatThrownBy(() -> unit(file)).hasMessageContaining("a.bt:1:1");
        Files.delete(file);
        assertThatThrownBy(() -> unit(file)).hasMessage("cannot read a.bt: no such file");
        assertThatThrownBy(() -> unit(folder)).hasMessageContaining("not a file");
    }

    @Test
    void manyFirstUsesCompileOnce() throws Exception {
        Path file = write("a.bt", "x = 1\n".repeat(500));
        Callable<Unit> use = () -> unit(file);
        for (Future<Unit> result : threads.invokeAll(Collections.nCopies(16, use))) {
            assertThat(result.get()).isSameAs(unit(file));
        }
        assertThat(counter("misses")).isEqualTo(1L);
    }

    @Test
    void aWaiterObeysItsDeadlineAndTakesOverFromACancelledCompiler() throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        Semaphore cancel = new Semaphore(0);
        AtomicInteger attempts = new AtomicInteger();
        Compilation slow = new Compilation() {
            @Override
            int sourceSize() {
                return 1;
            }

            @Override
            Unit compile() {
                if (attempts.incrementAndGet() == 1) {
                    started.countDown();
                    cancel.acquireUninterruptibly();
                    throw new Cancelled("late");
                }
                return Units.ofEval("1");
            }
        };
        Future<Unit> first = threads.submit(() -> slow.unit(Deadline.none()));
        started.await();
        try {
            assertThatThrownBy(() -> slow.unit(Deadline.after(20))).hasMessageContaining("exceeds 20 milliseconds");
        } finally {
            cancel.release();
        }
        assertThat(slow.unit(Deadline.none()).source().text()).isEqualTo("1");
        assertThatThrownBy(first::get).hasRootCauseMessage("late");
    }

    @Test
    void theEvalCacheIsBoundedAndCounted() {
        assertThat(Scripts.output("""
                eval('1')
                eval('1')
                for i in 2..600 { eval('' + i) }
                c = BT.stats().cache
                print [c.template_fragment_hits, c.template_fragment_misses, c.template_fragment_entries,
                       c.template_fragment_evictions]""").replace(" ", "")).isEqualTo("[1,600,512,88]");
    }

    @Test
    void aCompileErrorNamesTheCallThatLedToIt() {
        assertThat(Scripts.script("\ninclude('a.bt')").file("a.bt", "x = )").failure())
                .startsWith("a.bt:1:5")
                .contains("main.bt:2");
    }
}

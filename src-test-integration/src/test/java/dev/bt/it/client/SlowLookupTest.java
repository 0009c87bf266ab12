package dev.bt.it.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.ChildProcess;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A JVM whose hosts file is a pipe that nobody writes to waits for ever in each lookup. */
@DisabledOnOs(OS.WINDOWS)
class SlowLookupTest {
    static final class Lookups {
        private Lookups() {}

        public static void main(String[] args) {
            try (Runner runner = new Runner("", "slow.test", Map.of())) {
                for (String script : new String[] {
                    "net.resolve(address)",
                    "net.connect({type: 'tcp', host: address, port: 9})",
                    "net.connect({type: 'udp', host: address, port: 9})",
                    "net.connect({type: 'udp', host: '127.0.0.1', port: 9}).send('x', address + ':9')",
                    "reqwest('http://' + address).send()"
                }) {
                    System.out.println("cut: " + runner.cutAfter(300, script).isTimeout());
                }
                System.out.println(runner.output("""
                        try { net.connect({type: 'tcp', host: address, port: 9, timeout: 50}) } catch e { println e.message }
                        try { reqwest('http://' + address).timeout(500).send() } catch e { println e.message }
                        print 'active: ' + BT.stats().io.async_active"""));
            }
        }
    }

    @Test
    void theDeadlineAndATimeoutEndTheWaitForAName(@TempDir Path folder) {
        String hosts = folder.resolve("hosts").toString();
        try (ChildProcess mkfifo = new ChildProcess(new ProcessBuilder("mkfifo", hosts))) {
            assertThat(mkfifo.awaitExit()).isZero();
        }
        try (ChildProcess jvm = new ChildProcess(new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djdk.net.hosts.file=" + hosts,
                "-cp",
                System.getProperty("java.class.path"),
                Lookups.class.getName()))) {
            assertThat(jvm.awaitExit()).as(jvm::output).isZero();
            assertThat(jvm.output())
                    .contains(
                            "cut: true\n".repeat(5),
                            "cannot connect to slow.test:9: looking up the host name timed out",
                            "the call timed out after 500 milliseconds",
                            "active: 0");
        }
    }
}

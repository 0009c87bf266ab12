package dev.bt.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a process of its own can show: another locale, a limit on file sizes, and locks between processes. */
class OtherProcessesTest {
    @TempDir
    Path folder;

    private ProcessBuilder command(String... javaOptions) {
        ProcessBuilder command = ChildProcess.javaJar(Checkout.cliJar(), "run", "main.bt");
        command.command().addAll(1, List.of(javaOptions));
        return command.directory(folder.toFile());
    }

    private static String outputOf(ProcessBuilder command) {
        try (ChildProcess process = new ChildProcess(command)) {
            process.awaitExit();
            return process.output();
        }
    }

    @ParameterizedTest
    @CsvSource({"ar,EG", "tr,TR"})
    void digitsAndLettersIgnoreTheLocale(String language, String country) throws IOException {
        Files.writeString(folder.resolve("main.bt"), """
                println date('2024-03-05 07:08:09.25').format('%F %T%.3f %j %B %p')
                println [(1234.5).format_number(2), (1.5).to_fixed(2), (1500).to_exponential(1), 0.25]
                println ['TITLE'.to_lowercase(), 'title'.to_uppercase(), url('FILE://I.example/').parse().url, 'I'.contains(/i/i)]
                log.warn('count', 1234)
                date('2031-02-30')
                """);
        assertThat(outputOf(command("-Duser.language=" + language, "-Duser.country=" + country)))
                .contains(
                        "2024-03-05 07:08:09.250 065 March AM",
                        "[\"1,234.50\",\"1.50\",\"1.5e3\",0.25]",
                        "[\"title\",\"TITLE\",\"file://i.example/\",true]",
                        "count 1234",
                        "main.bt:5:")
                .doesNotContainPattern("[\\p{Nd}&&[^0-9]]");
    }

    @Test
    void noUpdateIsLostAmongProcesses() throws IOException {
        Files.writeString(folder.resolve("main.bt"), """
                fs('ready').append('x')
                for 6000 { if fs('ready').size() == 2 { break }; sleep(10) }
                for 100 { fs('n').update(fn(text) { sleep(1); int(text) + 1 }) }
                """);
        try (ChildProcess first = new ChildProcess(command());
                ChildProcess second = new ChildProcess(command())) {
            assertThat(List.of(first.awaitExit(), second.awaitExit())).containsOnly(0);
        }
        assertThat(folder.resolve("n")).hasContent("200");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs ulimit")
    void aWriteThatRunsOutOfRoomLeavesTheOldContent() throws IOException {
        Files.writeString(folder.resolve("plain"), "old");
        Files.createLink(folder.resolve("twin"), Files.writeString(folder.resolve("linked"), "old"));
        String large = "old".repeat(1_000_000);
        Files.createLink(folder.resolve("large twin"), Files.writeString(folder.resolve("large"), large));
        Files.writeString(folder.resolve("main.bt"), """
                try { fs('large').write('x'.repeat(2000000)) } catch e { print 'refused ' }
                for name in ['plain', 'linked'] {
                    try { fs(name).write('x'.repeat(3000000)) } catch e { print e.kind + ':' + fs(name).read() + ' ' }
                }
                """);
        ProcessBuilder limited = command();
        limited.command().addAll(0, List.of("sh", "-c", "ulimit -f 1000; exec \"$@\"", "sh"));
        assertThat(outputOf(limited)).contains("refused fs:old fs:old");
        assertThat(Files.readString(folder.resolve("large")).equals(large)).isTrue();
        assertThat(folder).isDirectoryNotContaining("glob:**/.bt-*");
    }
}

package dev.bt.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import dev.bt.it.harness.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built {@code bt.jar} and its launcher, as processes. */
class RunAndCheckTest {
    private record Ended(int status, String out, String err) {}

    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private Ended bt(String... arguments) throws Exception {
        return finish(ChildProcess.javaJar(Checkout.cliJar(), arguments));
    }

    private Ended finish(ProcessBuilder command) throws Exception {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        command.environment().put("LC_ALL", "C");
        command.directory(folder.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
        return new Ended(command.start().waitFor(), Files.readString(out), Files.readString(err));
    }

    @ParameterizedTest
    @ValueSource(strings = {"run a.bt", "-c a.bt", "a.bt", "script"})
    void everyFormRunsAScriptAndPrintsUtf8(String command) throws Exception {
        write("a.bt", "\uFEFFprint 'é'\r\necho '日本'\r\n");
        Files.copy(folder.resolve("a.bt"), folder.resolve("script"));
        assertThat(bt(command.split(" "))).isEqualTo(new Ended(0, "é日本\n", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"run a.bt", "-c a.bt", "a.bt", "script", "run -- a.bt"})
    void aScriptGetsItsArgumentsAndSetsTheStatus(String command) throws Exception {
        write("a.bt", "BT.exit_status(int(BT.args.shift()))\nprint BT.args");
        Files.copy(folder.resolve("a.bt"), folder.resolve("script"));
        assertThat(bt((command + " 3 --help -- @a.bt check").split(" ")))
                .isEqualTo(new Ended(3, "[\"--help\",\"--\",\"@a.bt\",\"check\"]", ""));
    }

    @Test
    void aFailureOutranksTheStatusThatWasSet() throws Exception {
        write("a.bt", "BT.exit_status(0)\nBT.exit_status(256)");
        Ended ended = bt("a.bt");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("a.bt:2:", "from 0 to 255");
    }

    @Test
    void withNoArgumentsItRunsMainAndNamesThePackagesThatItDoesNotLoad() throws Exception {
        assertThat(bt().out()).contains("Usage");
        write("main.bt", "print BT.args");
        write("extensions/a.bts", "");
        write("extensions/b.bts", "");
        Ended ended = bt();
        assertThat(ended.out()).isEqualTo("[]");
        assertThat(ended.err()).hasLineCount(1).contains("not loaded: extensions/a.bts, extensions/b.bts");
    }

    @Test
    void aMisspeltCommandGetsASuggestion() throws Exception {
        Ended ended = bt("serv", "shop");
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("neither a command nor a file", "'serve'");
    }

    @Test
    void eachFailureIsOneMessageOnStandardError() throws Exception {
        assertThat(bt("run", "sub/absent.bt"))
                .isEqualTo(new Ended(1, "", "bt: cannot read sub/absent.bt: no such file\n"));

        write("a.bt", "print 'kept'\nthrow 'no'");
        Ended thrown = bt("a.bt");
        assertThat(thrown.status()).isEqualTo(1);
        assertThat(thrown.out()).isEqualTo("kept");
        assertThat(thrown.err()).startsWith("a.bt:2:1: uncaught throw").hasLineCount(3);

        ProcessBuilder misconfigured = ChildProcess.javaJar(Checkout.cliJar(), "a.bt");
        misconfigured.environment().put("BT_TASK_QUEUE", "0");
        assertThat(finish(misconfigured).err())
                .startsWith("bt: BT_TASK_QUEUE must be")
                .hasLineCount(1);

        Ended misused = bt("run");
        assertThat(misused.status()).isEqualTo(2);
        assertThat(misused.err()).contains("FILE", "bt run --help");
    }

    @Test
    void tellsItsVersionAndItsCommands() throws Exception {
        assertThat(bt("-v").out()).matches("bt \\d+\\.\\d+\\.\\d+\n");
        assertThat(bt("--help").out()).contains("run", "check");
    }

    @Test
    void outputShowsWhileTheScriptStillRuns() throws Exception {
        write("a.bt", "print 'started'\nloop {}");
        try (ChildProcess endless = ChildProcess.bt(folder, "a.bt")) {
            endless.awaitOutput("started");
            assertThat(endless.stop()).isNotZero();
        }
    }

    @Test
    void aScriptEndsWhenItsReaderHasGone() throws Exception {
        write("a.bt", "loop { println 'y' }");
        List<String> command = new ArrayList<>(List.of("sh", "-c", "\"$@\" | head -n 1", "sh"));
        command.addAll(ChildProcess.javaJar(Checkout.cliJar(), "a.bt").command());
        try (ChildProcess pipeline = new ChildProcess(new ProcessBuilder(command).directory(folder.toFile()))) {
            pipeline.awaitExit();
            assertThat(pipeline.output()).startsWith("y\n").doesNotContain("Exception");
        }
    }

    @Test
    void aCopyOfTheJarRunsAloneAndLoadsNoLibraryThatItDoesNotNeed() throws Exception {
        write("a.bt", "print 6 * int('a7'.match(/\\d/)[0].replace(regex('x'), ''))");
        ProcessBuilder command =
                ChildProcess.javaJar(Files.copy(Checkout.cliJar(), folder.resolve("bt.jar")), "run", "a.bt");
        command.command().add(1, "-Xlog:class+load:file=classes");
        assertThat(finish(command)).isEqualTo(new Ended(0, "42", ""));
        assertThat(Files.readAllLines(folder.resolve("classes")))
                .anyMatch(line -> line.contains("dev.bt.cli.Main"))
                .noneMatch(line -> line.matches(".*(picocli|org\\.apache\\.|caffeine|jackson|jcodings|hikari).*"));
    }

    @Test
    void theLauncherWorksThroughALinkAndWithNamesOutsideAscii() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("bt"), Checkout.ROOT.resolve("bt"));
        write("a.bt", "fs('é.bt').write('print 1')\ninclude('é.bt')\nfs('é.bt').delete()");
        ProcessBuilder command = new ProcessBuilder(link.toString(), "a.bt");
        command.environment().put("JAVA_OPTS", "-XX:+UseParallelGC -showversion");
        Ended ended = finish(command);
        assertThat(ended.out()).isEqualTo("1");
        assertThat(ended.err()).contains("Runtime Environment");
    }

    @Test
    void checkFindsMistakesInScriptsTemplatesAndTagsWithoutRunningThem() throws Exception {
        write("site/good.bt", "fs('ran').write('')");
        write("site/bad.bt", "x = )");
        write("site/parts/page.html", "# TPL\n${1 +} ${2 *}");
        write("site/notes.md", "# Notes\n)");
        Ended ended = bt("check", "site", "absent.bt");
        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.out()).isEqualTo("4 files checked: 4 errors, 0 warnings\n");
        assertThat(ended.err()).contains("site/bad.bt:1:5", "site/parts/page.html:2:", "cannot read absent.bt");
        assertThat(folder.resolve("site/ran")).doesNotExist();
    }

    @Test
    void checkIsStrictOrWritesJsonWhenAsked() throws Exception {
        write("a.bt", "print totl\nfrom_java()");
        assertThat(bt("check", "a.bt").err()).contains("a.bt:1:7: warning: ", "a.bt:2:1: error: ");
        assertThat(bt("check", "--host-defines", "from_java", "a.bt").status()).isZero();
        Ended strict = bt("check", "--strict", "--format", "json", "--host-defines", "from_java", "a.bt");
        assertThat(strict.status()).isEqualTo(1);
        assertThat(strict.out())
                .startsWith("{\"files\":1,\"errors\":0,\"warnings\":1,\"findings\":[{\"file\":\"a.bt\",\"line\":1,");
    }

    @Test
    void checkWarnsOfCallsThatARequestWouldReject() throws Exception {
        write("a.bt", """
                pause()
                p = process('ls').arg('-l')
                p.output()
                task(fn() { process('ls').status() })
                fn listing() { process('ls').output() }
                task(listing).await()
                door = {wait: fn() { 1 }}
                door.wait()
                sleep(30000); sleep(30001)
                subscribe('news'); subscribe('news', listing)
                for v in stream(listing) { }
                inbox = subscribe('news'); for v in inbox { }
                for v in defworker('worker.bt').stream('ping') { }
                for v in door.stream() { task(fn() { for w in stream(listing) { } }) }
                """);
        write("worker.bt", "set_interval(fn() {}, 10)\npub fn ping() { 1 }");
        Ended ended = bt("check", "a.bt", "worker.bt");
        assertThat(ended.status()).isZero();
        assertThat(ended.err().lines().filter(line -> line.contains("warning:")))
                .map(line -> line.replaceAll(":\\d+: warning: (\\w+).*", " $1"))
                .containsExactly(
                        "a.bt:1 pause",
                        "a.bt:3 output",
                        "a.bt:6 await",
                        "a.bt:9 sleep",
                        "a.bt:10 subscribe",
                        "a.bt:11 next",
                        "a.bt:12 next",
                        "a.bt:13 next");
    }

    @Test
    void aResponseFunctionSaysThatItNeedsARequest() throws Exception {
        write("a.bt", "print has_envs('redirect')\nheader('A', 'b')");
        Ended ended = bt("a.bt");
        assertThat(ended.out()).isEqualTo("true");
        assertThat(ended.err()).contains("header() can only be called in a web request");
    }
}

package dev.bt.internal.lib.process;

import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs sh")
class ProcessTest {
    @Test
    void aLargeInputAndBytesReachTheProgram() {
        assertThat(output("""
                println process('cat').stdin('é'.repeat(500000)).output().stdout.len()
                print process('wc').arg('-c').stdin(bytes([0, 255])).output().stdout.trim()
                """)).isEqualTo("500000\n2");
    }

    @Test
    void piecesSplitNeitherCharactersNorLines() {
        assertThat(Scripts.script("""
                fn pieces(method) {
                    let kid = process('cat').stdin('茶茶\\r\\nlonger than a chunk\\nend').child()
                    while !kid.stdout().closed { sleep(2) }
                    return [kid[method](), kid[method](), kid[method]()]
                }
                println pieces('stdout_read')
                print pieces('stdout_read_lines')
                """).env("BT_PROCESS_PIPE_READ_CHUNK", 4).output())
                .isEqualTo("[\"茶\",\"茶\\r\",\"\\nlon\"]\n[[\"茶茶\"],[\"longer than a chunk\"],[\"end\"]]");
    }

    @Test
    void unreadOutputBeyondTheLimitIsAFault() {
        assertThat(Scripts.failure("""
                kid = process('cat').stdin('x'.repeat(100000)).pipe_limit(8192).child()
                while !kid.stdout().closed { sleep(2) }
                kid.stdout_read()
                """)).contains("pipe limit of 8192");
    }

    @Test
    void aChildIsNoLongerRunningOnceItHasEnded() {
        assertThat(output("kid = process('true').child()\nkid.wait()\nprint kid.child_running()"))
                .isEqualTo("false");
    }

    @Test
    void everyChildDiesWithItsScript() throws Exception {
        String pids = output("p = process('sleep').arg(600)\nprintln p.child().pid()\nprint p.child().pid()");
        assertThat(pids.lines()).hasSize(2);
        for (String pid : pids.lines().toList()) {
            Optional<ProcessHandle> child = ProcessHandle.of(Long.parseLong(pid));
            if (child.isPresent()) {
                assertThat(child.orElseThrow().onExit()).succeedsWithin(Duration.ofSeconds(60));
            }
        }
    }

    @Test
    void theProgramIsFoundInThePathOfTheChild() {
        assertThat(Scripts.script("""
                process('chmod').args(['+x', fs('tools/greet')]).status()
                BT.add_path('tools')
                print process('greet').output().stdout
                """)
                        .file("tools/greet", "#!/bin/sh\necho hello\n")
                        .output())
                .isEqualTo("hello");
    }

    @Test
    void aClearedEnvironmentHoldsOnlyWhatScriptsSet() {
        assertThat(output("BT.set_env('A', 1)\nprint process('env').env_clear().env('B', 2).output().stdout")
                        .lines())
                .containsExactlyInAnyOrder("A=1", "B=2");
    }

    @Test
    void anArgumentArrivesWholeOrIsRefused() {
        assertThat(output("try { print process('echo').arg('茶').output().stdout } catch e { print e.message }"))
                .matches("茶|.*LC_ALL=C.UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"status", "output", "child", "wait"})
    void aRequestMayNotRunAProgram(String method) {
        assertThat(Scripts.script("process('true')." + method + "()")
                        .inRequest(60_000)
                        .failure())
                .contains(method + "() is not allowed in a web request", "task()");
    }

    @Test
    void aProgramThatASignalEndsHasTheCodeMinusOne() {
        assertThat(output("""
                for line in ['kill -KILL $$', 'kill -TERM $$', 'exit 128', 'exit 255'] {
                    println process('sh').args(['-c', line]).status()
                }
                """)).isEqualTo("-1\n-1\n128\n255");
    }
}

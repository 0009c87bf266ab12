package dev.bt.internal.lib.fs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links and POSIX permissions")
class FileSafetyTest {
    @TempDir
    Path folder;

    private String run(String source) {
        return Scripts.script(source).in(folder).output();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readersSeeOnlyWholeContents(boolean isHardLinked) throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "a".repeat(300_000));
        if (isHardLinked) {
            Files.createLink(folder.resolve("twin.txt"), file);
        }
        assertThat(run("""
                fn writer(c) { task(fn() { for 30 { fs('a.txt').write(c.repeat(300000)) }; 0 }) }
                fn reader() { task(fn() {
                    let torn = 0
                    for 60 { let text = fs('a.txt').read(); if text != text[0].repeat(300000) { torn += 1 } }
                    torn
                }) }
                print [writer('b'), reader(), writer('c'), reader()].map(t -> t.await())
                """)).isEqualTo("[0,0,0,0]");
    }

    @Test
    void aWriteSwapsTheFileAndKeepsItsModeOwnerAndLinks() throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        if (Files.getAttribute(file, "unix:uid").equals(0)) {
            Files.setAttribute(file, "unix:uid", 4321);
            Files.setAttribute(file, "unix:gid", 4322);
        }
        Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
        Path link = Files.createSymbolicLink(folder.resolve("link.txt"), Path.of("a.txt"));
        try (InputStream earlier = Files.newInputStream(file)) {
            run("fs('link.txt').write('new')");
            assertThat(earlier).hasContent("old");
        }
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("new");
        assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(before);

        Path twin = Files.createLink(folder.resolve("twin.txt"), file);
        assertThat(run("for text in ['longer', 'x'] { fs('a.txt').write(text); print fs('twin.txt').read() }"))
                .isEqualTo("longerx");
        assertThat(Files.isSameFile(file, twin)).isTrue();
        assertThat(folder).isDirectoryNotContaining("glob:**/.bt-*");
    }

    @Test
    void largeAppendsStayWhole() {
        assertThat(run("""
                fn adder(c) { task(fn() { for 5 { fs('log').append(c.repeat(600000) + '\\n') } }) }
                ['a', 'b', 'c'].map(c -> adder(c)).each(t -> t.await())
                print fs('log').lines().filter(line -> line == line[0].repeat(600000)).len()
                """)).isEqualTo("15");
    }

    @Test
    void noUpdateIsLostAmongTasks() throws IOException {
        Files.createSymbolicLink(folder.resolve("alias"), Path.of("n"));
        assertThat(run("""
                fn counter(name) { task(fn() { for 50 { fs(name).update(text -> int(text) + 1) } }) }
                ['n', 'alias', 'n', 'alias'].map(name -> counter(name)).each(t -> t.await())
                print fs('n').read()
                """)).isEqualTo("200");
        assertThat(folder).isDirectoryNotContaining("glob:**/.bt-*");
    }

    @Test
    void anUpdateMayPauseWhileAnotherCoroutineWaitsForTheFile() {
        assertThat(run("""
                fn bump() { fs('n').update(fn(text) { sleep(20); int(text) + 1 }) }
                spawn(bump)
                spawn(bump)
                vwait()
                print fs('n').read()
                """)).isEqualTo("2");
        assertThat(Scripts.failure("""
                resume(spawn(fn() { fs('n').update(fn(text) { yield(); 1 }) }))
                fs('n').write('x')
                """)).contains("paused coroutine");
    }

    @Test
    void anUpdateThatFailsOrGivesNothingLeavesTheFile() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "\uFEFFkept");
        run("""
                try { fs('a').update(fn(text) { throw 1 }) } catch e { }
                fs('a').update(text -> empty)
                fs('a').update(text -> text + text.len())
                """);
        assertThat(Scripts.script("fs('a').update(text -> fs('a').write(''))")
                        .in(folder)
                        .failure())
                .contains("same file");
        assertThat(Files.readString(file)).isEqualTo("\uFEFFkept4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fs('photos/').delete()",
                "fs('photos/.').delete()",
                "fs('photos/x/..').delete()",
                "fs('photos/').move('trash')",
                "fs('photos/').rename('gone')",
                "fs(path.join('photos', empty)).delete()"
            })
    void aMissingNameDoesNotMeanTheFolder(String call) {
        assertThat(Scripts.script("try { " + call + " } catch e { print e.message }")
                        .file("photos/a", "kept")
                        .in(folder)
                        .output())
                .contains("photos", "not empty");
        assertThat(folder.resolve("photos/a")).hasContent("kept");
        assertThat(run("fs('void').create_dir()\nprint [fs('void/').delete(), fs('photos').delete()]"))
                .isEqualTo("[true,true]");
    }

    @Test
    void bytesReadsOnlyThePartAskedFor() throws IOException {
        try (FileChannel huge = FileChannel.open(
                folder.resolve("huge"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.WRITE,
                StandardOpenOption.SPARSE)) {
            huge.write(ByteBuffer.wrap(new byte[] {1, 2, 3}), 3_000_000_000L);
        }
        assertThat(run("""
                f = fs('huge')
                fs('small').write('ab')
                print [f.bytes(0, 2), f.bytes(-2), f.bytes(3000000000, 9), f.bytes(4000000000), f.bytes(1, 0), fs('small').bytes()].map(b -> b.to_hex())
                """)).isEqualTo("[\"0000\",\"0203\",\"010203\",\"\",\"\",\"6162\"]");
        assertThat(Scripts.script("fs('huge').bytes()").in(folder).failure()).contains("BT_BYTES_LIMIT");
    }
}

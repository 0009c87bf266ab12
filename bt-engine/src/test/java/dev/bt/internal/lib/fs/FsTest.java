package dev.bt.internal.lib.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bt.Scripts;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.platform.Wiring;
import dev.bt.spi.Deadline;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs links and POSIX permissions")
class FsTest {
    @TempDir
    Path folder;

    private String output(String source) {
        return Scripts.script(source).in(folder).output();
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void failuresOfTheSystemCanBeCaught() {
        assertThat(output("try { fs('absent.txt').read() } catch e { print e }"))
                .isEqualTo(
                        "{\"kind\":\"fs\",\"message\":\"cannot read 'absent.txt': no such file or folder\",\"code\":2}");
    }

    @Test
    void aByteOrderMarkIsDroppedAndStaysInFront() throws IOException {
        write("a.csv", "\uFEFFthé\r\nb\r\n");
        assertThat(
                        output(
                                "f = fs('a.csv')\nf.prepend('0\\n')\nprint [f.lines(), f.read()[0] == '\uFEFF', f.binary()[0]]"))
                .isEqualTo("[[\"0\",\"thé\",\"b\"],false,239]");
    }

    @Test
    void bytesAreWrittenAsBytesAndNotMisreadAsText() {
        assertThat(output("""
                f = fs('raw')
                f.atomic_write(bytes([255]))
                f.append(bytes([0]))
                f.prepend(bytes([1]))
                println f.binary()
                try { f.read() } catch e { print e.message }
                """)).startsWith("[1,255,0]\n").contains("not UTF-8");
    }

    @Test
    void copyingOntoOrIntoItselfLosesNothing() throws IOException {
        write("box/a.txt", "kept");
        Files.createSymbolicLink(folder.resolve("alias"), folder.resolve("box"));
        assertThat(output("""
                fs('box/a.txt').copy('alias/a.txt')
                try { fs('box').copy('alias/inner') } catch e { println e.message }
                print [fs('box/a.txt').read(), fs('box').list().len()]
                """)).contains("inside the folder itself").endsWith("[\"kept\",1]");
    }

    @Test
    void aCycleOfLinksIsNotCopiedAndDeletingFollowsNoLink() throws IOException {
        Path outside = write("outside/a.txt", "kept");
        write("box/b.txt", "");
        Files.createSymbolicLink(folder.resolve("box/loop"), folder.resolve("box"));
        Files.createSymbolicLink(folder.resolve("box/out"), outside.getParent());
        assertThat(output("try { fs('box').copy('twin') } catch e { print e.message }\nfs('box').delete()"))
                .contains("cycle");
        assertThat(folder.resolve("twin")).doesNotExist();
        assertThat(folder.resolve("box")).doesNotExist();
        assertThat(outside).hasContent("kept");
    }

    @Test
    void atomicWriteKeepsLinksAndPermissions() throws IOException {
        Path secret =
                Files.setPosixFilePermissions(write("secret", "old"), PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), secret);
        output("fs('link').atomic_write('new')\nfs('link').copy('twin')");
        assertThat(link).isSymbolicLink();
        assertThat(secret).hasContent("new");
        for (Path file : List.of(secret, folder.resolve("twin"))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void anExpectedDigestLetsNoUpdateGetLost() throws IOException {
        write("store/count", "0");
        assertThat(output("""
                fn count() {
                    let f = fs('store/count')
                    let done = 0
                    while done < 10 {
                        let seen = f.read()
                        try {
                            f.atomic_write(int(seen) + 1, crypto(seen).sha256())
                            done += 1
                        } catch stale {}
                    }
                }
                task_all([deftask(count), deftask(count), deftask(count)])
                print [fs('store/count').read(), fs('store').list().len()]
                """)).isEqualTo("[\"30\",1]");
    }

    @Test
    void aFolderMovesToAnotherFileSystem() throws IOException {
        Path memory = Path.of("/dev/shm");
        assumeTrue(Files.isWritable(memory) && !Files.getFileStore(memory).equals(Files.getFileStore(folder)));
        write("box/inner/a.txt", "cargo");
        Files.createSymbolicLink(folder.resolve("box/link"), Path.of("inner/a.txt"));
        Path away = Files.createTempDirectory(memory, "bt-test");
        assertThat(output("""
                defer { fs('%1$s').delete() }
                fs('box').move('%1$s')
                link = fs('%1$s/box/link')
                print [link.is_symlink(), link.read(), fs('box').is_exists()]
                """.formatted(away))).isEqualTo("[true,\"cargo\",false]");
    }

    @Test
    void aFileBeyondTheLimitIsRefusedUnread() throws IOException {
        try (FileChannel file = FileChannel.open(write("huge", ""), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.allocate(1), 5L << 30);
        }
        assertThat(Scripts.script("fs('huge').read()").in(folder).failure()).contains("A String may hold at most");
    }

    @Test
    void oneRefusedEntryStopsACopyMoveOrDeleteBeforeItChangesAnything() throws IOException {
        Path plain = write("box/a.txt", "kept");
        write("box/deep/page.bt", "");
        Project.Guard guard = (path, access, run) -> {
            if (access == Project.Access.WRITE && path.toString().endsWith(".bt")) {
                throw new Fault("refused");
            }
        };
        PrintStream console = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
        try (Platform platform = new Wiring(List.of())
                        .platform(new Wiring(List.of()).settings(Map.of(), Map.of()), Map.of(), List.of(), console);
                Run run = platform.newRun(RunPlan.buffered(new Project(folder, guard, true, false), Deadline.none()))) {
            Fs box = new Fs(folder.resolve("box"));
            assertThatThrownBy(() -> box.copy(run, "twin")).hasMessage("refused");
            assertThatThrownBy(() -> box.move(run, "twin")).hasMessage("refused");
            assertThatThrownBy(() -> box.delete(run)).hasMessage("refused");
        }
        assertThat(folder.resolve("twin")).doesNotExist();
        assertThat(plain).hasContent("kept");
    }
}

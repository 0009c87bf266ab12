package dev.bt.it.soak;

import static dev.bt.it.soak.Crowd.expect;

import dev.bt.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;

/** Deploys by swapping a link, under load, each release with older files than the last. */
final class Releases implements Scenario {
    @Override
    public void run(Trial trial) throws Exception {
        Path home = Folders.temporary();
        deploy(home, 0);
        try (Server server = new Server(trial, "-Xmx256m", "-DBT_WEB_ROOT=file:" + home.resolve("current"))) {
            expect("0", server.get("/worker.bt").body());
            Crowd visitors = new Crowd(4, 1, i -> () -> {
                expect("true", server.get("/whole.bt").body());
                expect(200, server.get("/worker.bt").status());
            });
            Server.Vitals before = server.vitals();
            int count = trial.size(500, 30);
            int current = 0;
            for (int release = 1; release <= count; release++) {
                deploy(home, release);
                current += server.get("/worker.bt").body().equals(String.valueOf(release)) ? 1 : 0;
            }
            trial.check(current == count, current + " of " + count + " releases answered the very next request");
            trial.checkNone(visitors.finish(), "requests failed or saw two releases");
            long threads = Runtime.getRuntime().availableProcessors();
            server.checkReturn(trial, before, "threads", threads, "threads");
            server.checkLog(trial);
        } finally {
            Folders.delete(home);
        }
    }

    private static void deploy(Path home, int release) throws IOException {
        Path folder = home.resolve("release-" + release);
        Folders.write(folder.resolve("whole.bt"), "sleep(2)\ninclude '_version.bt'\nprint version == " + release);
        Folders.write(folder.resolve("_version.bt"), "version = " + release);
        Folders.write(folder.resolve("_worker.bt"), "include '_version.bt'\npub fn ask() { version }");
        Folders.write(folder.resolve("worker.bt"), "print rpc(defworker('_worker.bt'), 'ask')");
        for (Path file : Folders.filesUnder(folder)) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000_000_000L - release * 60_000L));
        }
        Path link = Files.createSymbolicLink(home.resolve("next"), folder);
        Files.move(link, home.resolve("current"), StandardCopyOption.ATOMIC_MOVE);
    }
}

package dev.bt.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Checkout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class JarContentsTest {
    private static String noticesIn(Path jar) throws IOException {
        StringBuilder notices = new StringBuilder();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().matches("META-INF/[^/]*(LICENSE|NOTICE)[^/]*")) {
                    notices.append(new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
                }
            }
        }
        return notices.toString();
    }

    @Test
    void bothJarsHoldTheNoticesOfTheirLibraries() throws IOException {
        for (Path jar : List.of(Checkout.allInOneJar(), Checkout.cliJar())) {
            assertThat(noticesIn(jar))
                    .contains(
                            "INRIA",
                            "Jackson",
                            "Apache HttpClient",
                            "QOS.ch",
                            "Oliver Siegmar",
                            "Jakarta Mail",
                            "Damien Miller");
        }
    }

    @Test
    void theWebappsJarStaysUnderTenMegabytes() throws IOException {
        assertThat(Files.size(Checkout.allInOneJar())).isLessThan(10_000_000);
    }
}

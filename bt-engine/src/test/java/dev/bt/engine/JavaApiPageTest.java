package dev.bt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaApiPageTest {
    private static final Pattern PROGRAM = Pattern.compile("(?ms)^```java\\n(.*?)^```$");

    @Test
    void itsProgramsRun(@TempDir Path folder) throws Exception {
        List<String> programs = PROGRAM.matcher(Files.readString(Path.of("../docs/java-api.md")))
                .results()
                .map(block -> block.group(1))
                .filter(code -> code.contains("void main("))
                .toList();
        assertThat(programs).hasSize(3);
        for (String program : programs) {
            Process java = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Files.writeString(folder.resolve("Example.java"), program)
                                    .toString())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .endsWith("42\n");
            assertThat(java.waitFor()).isZero();
        }
    }
}

package dev.bt.internal.lib.device;

import static dev.bt.Scripts.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DevicesTest {
    @Test
    void badSettingsAreRefusedBeforeThePortIsTouched() {
        assertThat(failure("device.open({port: '/absent', baudrate: 19200})"))
                .contains("no option 'baudrate'", "baud_rate");
        assertThat(failure("device.open({})")).contains("needs a 'port'");
        assertThat(failure("device.open({port: '/absent', data_bits: 9})"))
                .contains("'data_bits' must be a number from 5 to 8");
        assertThat(failure("device.open({port: '/absent', timeout: null})")).contains("'timeout' must be");
        assertThat(failure("device.open({port: '/absent', parity: 'mark'})")).contains("none, odd or even");
    }

    @Test
    void aShortTimeoutForReadsStillGivesAWriteASecond() {
        assertThat(new PortSettings("p", 12_000, 8, 1, "none", 1).writeMillis(10))
                .isEqualTo(1010);
        assertThat(new PortSettings("p", 12_000, 8, 1, "none", 5000).writeMillis(10))
                .isEqualTo(5010);
    }

    @Test
    void withoutTheDriverOnlyOpeningFailsAndNamesTheJar() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.contains("jSerialComm")) {
                classPath.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Class<?> scripts = loader.loadClass(Scripts.class.getName());
            assertThat(scripts.getMethod("output", String.class)
                            .invoke(null, "BT.stats()\nprint [BT.has('device'), device.list()]"))
                    .isEqualTo("[false,[]]");
            assertThat(scripts.getMethod("failure", String.class).invoke(null, "device.open({port: '/absent'})"))
                    .asString()
                    .contains("com.fazecast:jSerialComm");
        }
    }
}

package dev.bt.internal.lib.system;

import static dev.bt.Scripts.failure;
import static dev.bt.Scripts.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import dev.bt.spi.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SystemObjectTest {
    @Test
    void whatIsNotBuiltSaysSo() {
        assertThat(output("print [BT.has('ffi'), BT.has('desktop'), BT.has('device'), BT.stats().ffi.enabled]"))
                .isEqualTo("[false,false,true,false]");
        assertThat(failure("ffi.load('libm')")).contains("ffi is not supported");
        assertThat(failure("net.connect({type: 'ws', url: 'http://127.0.0.1/'})"))
                .contains("must look like ws://");
    }

    @Test
    void statsLeaveOutWhatHasNoCounterpart() {
        assertThat(output("print BT.stats()"))
                .contains("\"async_active\":0", "\"blocking_workers\"")
                .doesNotContain("config_error", "async_workers", "async_rejected");
    }

    @Test
    void theDataFolderComesFromItsSetting(@TempDir Path folder) {
        assertThat(Scripts.script("print BT.data_dir()")
                        .env("BT_DATA_DIR", folder)
                        .output())
                .isEqualTo(Project.text(folder));
    }

    @Test
    void theOverlayIsSharedWithTasksButNotWithOtherEngines() {
        assertThat(output("BT.set_env('SHARED_NAME', 'x')\nprint task(fn() { BT.env('SHARED_NAME') }).await()"))
                .isEqualTo("x");
        assertThat(output("print BT.has_env('SHARED_NAME')")).isEqualTo("false");
    }
}

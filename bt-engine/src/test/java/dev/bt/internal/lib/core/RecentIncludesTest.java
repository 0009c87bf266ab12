package dev.bt.internal.lib.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.Scripts;
import org.junit.jupiter.api.Test;

class RecentIncludesTest {
    @Test
    void aRequestSeesEachOfItsOwnEdits() {
        String script =
                "stale = 0; for i in 200 { fs('n.txt').write(i); if include('n.txt') != i { stale++ } }; print stale";
        assertThat(Scripts.script(script).inRequest(30_000).output()).isEqualTo("0");
    }

    @Test
    void oneSpellingMeansADifferentFileInEachFolder() {
        String output = Scripts.script(
                        "include 'lib/near.bt'; for 50 { both = include('name.bt') + near() }; print both")
                .file("name.bt", "'root '")
                .file("lib/name.bt", "'lib'")
                .file("lib/near.bt", "fn near() { include('name.bt') }")
                .inRequest(30_000)
                .output();
        assertThat(output).isEqualTo("root lib");
    }
}

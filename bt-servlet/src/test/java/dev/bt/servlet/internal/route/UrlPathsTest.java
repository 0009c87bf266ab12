package dev.bt.servlet.internal.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.spi.Project;
import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UrlPathsTest {
    @Provide
    Arbitrary<String> paths() {
        return Arbitraries.of("/", "/", "/", ".", "..", "a", "b.bt", "B.BT", " ", "é")
                .list()
                .ofMaxSize(8)
                .map(parts -> "/" + String.join("", parts));
    }

    @Provide
    Arbitrary<String> ignoredEndings() {
        return Arbitraries.of("", "/", ".", " ", ". .", ";x=1", "::$DATA", "/.", "/x/..", "//", "\\", "\0");
    }

    @Property(seed = "1", tries = 500)
    void aPathIsCanonicalExactlyIfNormalisingLeavesItAlone(@ForAll("paths") String path) {
        String normalised = Project.text(Path.of("/root" + path).normalize());
        boolean isUnchanged = normalised.equals("/root" + path) || (normalised + "/").equals("/root" + path);
        assertThat(UrlPaths.isCanonical(path)).isEqualTo(isUnchanged);
    }

    @Property(seed = "2", tries = 500)
    void everySpellingOfAScriptIsRecognised(
            @ForAll("paths") String folder, @ForAll boolean upper, @ForAll("ignoredEndings") String ending) {
        assertThat(UrlPaths.resemblesScript(folder + (upper ? "/page.Bt" : "/page.bt") + ending))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/a.btx", "/a.bt.css", "/a.bt/style.css", "/bt", "/debt", "/a:b.txt"})
    void otherFilesAreNotMistakenForScripts(String path) {
        assertThat(UrlPaths.resemblesScript(path)).isFalse();
    }
}

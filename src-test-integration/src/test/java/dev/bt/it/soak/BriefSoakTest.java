package dev.bt.it.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bt.testing.MysqlServer;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BriefSoakTest {
    /** Payara needs a network namespace, which not every user may make. */
    @ParameterizedTest
    @EnumSource(names = "PAYARA", mode = EnumSource.Mode.EXCLUDE)
    void everyCheckHolds(Soak.Kind kind) throws Exception {
        assumeTrue(MysqlServer.isAvailable() || (kind != Soak.Kind.OVERLOAD && kind != Soak.Kind.REDEPLOYS));
        Trial trial = new Trial(kind.toString(), false, Duration.ofSeconds(3), 1);
        kind.scenario().run(trial);
        assertThat(trial.failures()).isEmpty();
    }
}

package dev.bt.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.it.harness.Container;
import dev.bt.it.harness.Site;
import dev.bt.it.harness.Webapp;
import dev.bt.it.install.host.ShopFunctions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HostFunctionsTest {
    @ParameterizedTest
    @EnumSource
    void functionsHandedToTheFilterBelongToThatWebappAlone(Container container) {
        Webapp webapp = Webapp.of("main.bt", "print with_tax(web.get.cents)");
        try (Site without = webapp.start(container);
                Site with = webapp.functions(ShopFunctions.class).start(container)) {
            assertThat(with.get("/main.bt?cents=500").body()).isEqualTo("600");
            assertThat(without.get("/main.bt?cents=500").status()).isEqualTo(500);
        }
    }
}

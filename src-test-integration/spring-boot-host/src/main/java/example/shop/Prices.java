package example.shop;

import dev.bt.annot.Builtin;
import dev.bt.engine.HostFunctions;
import java.math.BigDecimal;
import org.springframework.stereotype.Component;

@Component
public class Prices implements HostFunctions {
    private final Purchases purchases;

    Prices(Purchases purchases) {
        this.purchases = purchases;
    }

    @Builtin(name = "tax_rate", doc = "The rate of tax.")
    public static BigDecimal taxRate() {
        return new BigDecimal("0.20");
    }

    @Builtin(name = "purchase_count", doc = "How many purchases there are.")
    public long purchaseCount() {
        return purchases.count();
    }
}

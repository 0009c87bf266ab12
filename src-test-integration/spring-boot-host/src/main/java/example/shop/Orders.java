package example.shop;

import dev.bt.annot.Scriptable;
import java.util.List;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
@Scriptable
@Transactional(readOnly = true)
public class Orders {
    private final Purchases purchases;

    Orders(Purchases purchases) {
        this.purchases = purchases;
    }

    @PreAuthorize("#user == authentication.name")
    public List<Purchase> findOpen(String user) {
        return purchases.findByCustomerNameOrderById(user);
    }

    public void cancel(long id) {
        throw new IllegalStateException("order " + id + " has been shipped");
    }
}

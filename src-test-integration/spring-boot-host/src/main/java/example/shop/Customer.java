package example.shop;

import dev.bt.annot.Hidden;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import java.util.ArrayList;
import java.util.List;

@Entity
public class Customer {
    @Id
    private Long id;

    private String name;

    @Hidden
    private String card;

    @OneToMany(mappedBy = "customer")
    @OrderBy("id")
    private List<Purchase> purchases = new ArrayList<>();

    public String getName() {
        return name;
    }

    public String getCard() {
        return card;
    }

    public List<Purchase> getPurchases() {
        return purchases;
    }
}

package example.shop;

import dev.bt.annot.Scriptable;
import jakarta.annotation.PreDestroy;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.web.context.annotation.RequestScope;

/** A bean of which each request has its own. */
@Component
@RequestScope
@Scriptable
public class Basket {
    private final List<String> items = new ArrayList<>();

    public void add(String item) {
        items.add(item);
    }

    public List<String> getItems() {
        return items;
    }

    @PreDestroy
    void putAway() {
        System.out.println("Basket put away with " + items);
    }
}

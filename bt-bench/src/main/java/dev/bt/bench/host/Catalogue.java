package dev.bt.bench.host;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A service with 200 beans. */
public final class Catalogue {
    public static final int SIZE = 200;

    /** A bean with getters, as JPA and JSP want it. */
    public static final class Product {
        private final int id;
        private final String name;
        private final BigDecimal price;

        Product(int id) {
            this.id = id;
            this.name = "Tea & cake <" + id + ">";
            this.price = BigDecimal.valueOf(150 + 37L * id, 2);
        }

        public int getId() {
            return id;
        }

        public String getName() {
            return name;
        }

        public BigDecimal getPrice() {
            return price;
        }

        public boolean isInStock() {
            return id % 3 != 0;
        }
    }

    private final List<Product> products = new ArrayList<>();
    private final Map<String, Product> byName = new HashMap<>();

    public Catalogue() {
        for (int id = 0; id < SIZE; id++) {
            products.add(new Product(id));
        }
        products.forEach(product -> byName.put(product.name, product));
    }

    public List<Product> products() {
        return products;
    }

    public List<String> names() {
        return products.stream().map(Product::getName).toList();
    }

    public long length(String name) {
        return name.length();
    }

    public long idOf(String name) {
        return find(name).id;
    }

    public Product find(String name) {
        return Objects.requireNonNull(byName.get(name));
    }
}

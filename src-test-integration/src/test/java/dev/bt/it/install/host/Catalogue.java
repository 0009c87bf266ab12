package dev.bt.it.install.host;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** A service that offers itself through a context attribute. */
public class Catalogue implements ServletContextListener {
    public class Product {
        private BigDecimal price = new BigDecimal("19.90");

        public BigDecimal getPrice() {
            return price;
        }

        public void setPrice(BigDecimal price) {
            this.price = price;
        }

        public List<Product> getSimilar() {
            return List.of(this);
        }

        public ServletContext getWebapp() {
            return webapp;
        }
    }

    public record Offer(String name, List<Integer> sizes) {}

    public static class Search {
        public int limit;

        public void setText(String text) {
            limit += text.length();
        }
    }

    private ServletContext webapp;

    @Override
    public void contextInitialized(ServletContextEvent event) {
        webapp = event.getServletContext();
        webapp.setAttribute("dev.bt.object.catalogue", this);
    }

    public Product find(long id) {
        if (id != 1) {
            throw new IllegalArgumentException("no product " + id);
        }
        return new Product();
    }

    public Offer echo(Offer offer) {
        return offer;
    }

    public int count(Search search) {
        return search.limit;
    }

    public void hang() throws InterruptedException {
        new CountDownLatch(1).await();
    }
}

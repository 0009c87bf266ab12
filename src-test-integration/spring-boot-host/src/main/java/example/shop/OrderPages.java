package example.shop;

import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

@Controller
class OrderPages {
    private final Purchases purchases;
    private final Basket basket;

    OrderPages(Purchases purchases, Basket basket) {
        this.purchases = purchases;
        this.basket = basket;
    }

    @GetMapping("/orders/{user}")
    String list(@PathVariable String user, Model model) {
        model.addAttribute("list", purchases.findByCustomerNameOrderById(user));
        return "orders/list";
    }

    @GetMapping("/forwarded")
    String forwarded(Model model) {
        model.addAttribute("list", purchases.findAll());
        return "forward:/views/_forwarded.bt";
    }

    @GetMapping("/basket")
    String basket() {
        basket.add("from the controller");
        return "basket";
    }

    @GetMapping("/broken")
    String broken() {
        return "broken";
    }
}

package example.shop;

import dev.bt.servlet.BtFilter;
import java.util.List;
import java.util.StringJoiner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseBody;

/** A shop with entities, a secured service and Actuator, whose pages and views are scripts. */
@SpringBootApplication
@EnableMethodSecurity
@Controller
public class Shop {
    public record Item(String name, int price) {}

    public static void main(String[] args) {
        SpringApplication.run(Shop.class, args);
    }

    @Bean
    SecurityFilterChain security(HttpSecurity http) throws Exception {
        return http.authorizeHttpRequests(requests -> requests.requestMatchers("/admin/**", "/secret/index.bt")
                        .hasRole("ADMIN")
                        .anyRequest()
                        .permitAll())
                .httpBasic(Customizer.withDefaults())
                .build();
    }

    @Bean
    UserDetailsService users() {
        return new InMemoryUserDetailsManager(
                User.withUsername("boss")
                        .password("{noop}secret")
                        .roles("ADMIN")
                        .build(),
                User.withUsername("guest")
                        .password("{noop}secret")
                        .roles("USER")
                        .build());
    }

    @Bean
    BtFilter bt() {
        return new BtFilter().object("banner", new StringJoiner(" ").add("Tea").add("time"));
    }

    @GetMapping("/items")
    String items(Model model) {
        model.addAttribute("items", List.of(new Item("<Tea>", 3), new Item("茶壶", 25)));
        return "items";
    }

    @GetMapping("/ping")
    @ResponseBody
    Item ping() {
        return new Item("pong", 0);
    }
}

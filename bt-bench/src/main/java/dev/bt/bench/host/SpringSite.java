package dev.bt.bench.host;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.server.servlet.ConfigurableServletWebServerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** One controller, whose view is a script, a JSP or a Thymeleaf template in the folder {@code spring}. */
@SpringBootApplication(proxyBeanMethods = false)
@Controller
public class SpringSite implements WebMvcConfigurer, HandlerInterceptor {
    private static final String STARTED = SpringSite.class.getName();

    private final Catalogue catalogue = new Catalogue();
    private final LongAdder renderings = new LongAdder();
    private final LongAdder nanos = new LongAdder();

    /** Takes the port. */
    public static void main(String[] arguments) {
        SpringApplication.run(
                SpringSite.class,
                "--server.address=127.0.0.1",
                "--server.port=" + arguments[0],
                "--spring.thymeleaf.prefix=file:spring/",
                "--spring.thymeleaf.view-names=thymeleaf",
                "--spring.mvc.view.prefix=/",
                "--spring.mvc.view.suffix=.jsp");
    }

    @Bean
    static WebServerFactoryCustomizer<ConfigurableServletWebServerFactory> folder() {
        return server -> server.setDocumentRoot(new File("spring").getAbsoluteFile());
    }

    @GetMapping("/products/{view}")
    String products(@PathVariable("view") String view, Model model) {
        model.addAttribute("products", catalogue.products());
        return view;
    }

    @GetMapping("/no-products/{view}")
    String noProducts(@PathVariable("view") String view, Model model) {
        model.addAttribute("products", List.of());
        return view;
    }

    /** The mean time from a controller's return to the end of its view, since this was last asked. */
    @GetMapping("/micros")
    @ResponseBody
    String micros() {
        return Double.toString(nanos.sumThenReset() / 1e3 / renderings.sumThenReset());
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns("/products/*", "/no-products/*");
    }

    @Override
    public void postHandle(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable ModelAndView view) {
        request.setAttribute(STARTED, System.nanoTime());
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
        if (request.getAttribute(STARTED) instanceof Long start) {
            nanos.add(System.nanoTime() - start);
            renderings.increment();
        }
    }
}

package dev.bt.servlet.boot;

import dev.bt.servlet.BtFilter;
import dev.bt.servlet.internal.Webapp;
import dev.bt.servlet.internal.settings.WebSettings;
import jakarta.servlet.ServletContext;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ContextClosedEvent;

/** Serves the scripts of {@code src/main/resources/bt}, with settings from Boot's properties. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public class BtAutoConfiguration {
    private static final String SCRIPTS = "classpath:/bt/";

    /** Boot announces its closing before its graceful stop, which would wait for every event stream. */
    @Bean
    ApplicationListener<ContextClosedEvent> btStreamCloser(ApplicationContext application) {
        return event -> {
            if (event.getApplicationContext().equals(application)) {
                application.getBeanProvider(ServletContext.class).ifAvailable(Webapp::closeLastingConnections);
            }
        };
    }

    @Bean
    ServletContextInitializer btInstaller(ConfigurableApplicationContext application) {
        Map<String, String> settings = BootSettings.of(application.getEnvironment());
        if (application.getResource(SCRIPTS).exists()) {
            settings.putIfAbsent(WebSettings.WEB_ROOT.key(), SCRIPTS);
        }
        return new BtFilter(settings, List.of())::install;
    }
}

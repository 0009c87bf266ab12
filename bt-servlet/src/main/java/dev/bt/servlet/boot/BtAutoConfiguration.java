package dev.bt.servlet.boot;

import dev.bt.servlet.BtFilter;
import dev.bt.servlet.internal.settings.WebSettings;
import java.util.List;
import java.util.Map;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** Serves the scripts of {@code src/main/resources/bt}, with settings from Boot's properties. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public class BtAutoConfiguration {
    private static final String SCRIPTS = "classpath:/bt/";

    @Bean
    ServletContextInitializer btInstaller(ConfigurableApplicationContext application) {
        Map<String, String> settings = BootSettings.of(application.getEnvironment());
        if (application.getResource(SCRIPTS).exists()) {
            settings.putIfAbsent(WebSettings.WEB_ROOT.key(), SCRIPTS);
        }
        return new BtFilter(settings, List.of())::install;
    }
}

package dev.bt.servlet.boot;

import dev.bt.servlet.BtFilter;
import dev.bt.servlet.internal.Webapp;
import dev.bt.servlet.internal.host.Framework;
import io.micrometer.observation.ObservationRegistry;
import jakarta.persistence.EntityManagerFactory;
import jakarta.servlet.ServletContext;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.orm.jpa.support.OpenEntityManagerInViewInterceptor;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.web.context.WebApplicationContext;

/** Serves the scripts of {@code src/main/resources/bt}, with the application's settings, beans and context. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public class BtAutoConfiguration {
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
    SpringFramework btFramework(ConfigurableApplicationContext application) {
        return new SpringFramework(application);
    }

    @Bean
    ServletContextInitializer btInstaller(SpringFramework framework, ObjectProvider<BtFilter> filters) {
        return context -> {
            context.setAttribute(Framework.ATTRIBUTE, framework);
            filters.getIfAvailable(BtFilter::new).install(context);
        };
    }

    /** Keeps Boot from registering the application's filter a second time. */
    @Bean
    @ConditionalOnBean(BtFilter.class)
    FilterRegistrationBean<BtFilter> btFilterRegistration(BtFilter filter) {
        FilterRegistrationBean<BtFilter> registration = new FilterRegistrationBean<>(filter);
        registration.setEnabled(false);
        return registration;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.web.servlet.ViewResolver")
    static class Views {
        @Bean
        BtViewResolver btViewResolver(WebApplicationContext application) {
            return new BtViewResolver(application);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.security.core.context.SecurityContextHolder")
    static class Security {
        @Bean
        SecurityContextHook btSecurityContext(ObjectProvider<SecurityContextHolderStrategy> strategies) {
            return new SecurityContextHook(strategies);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = {"jakarta.persistence.EntityManagerFactory", "org.springframework.orm.jpa.EntityManagerHolder"})
    static class Jpa {
        @Bean
        EntityManagerHook btEntityManagers(
                ObjectProvider<EntityManagerFactory> factories,
                ObjectProvider<OpenEntityManagerInViewInterceptor> interceptors) {
            return new EntityManagerHook(factories, interceptors);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.observation.ObservationRegistry")
    static class Tracing {
        @Bean
        TraceHook btTrace(ObjectProvider<ObservationRegistry> registries) {
            return new TraceHook(registries);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
    static class Meters {
        @Bean
        PoolMeters btPoolMeters(WebApplicationContext application) {
            return new PoolMeters(application);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.bt.enabled", matchIfMissing = true)
    static class Boot3Health {
        @Bean
        org.springframework.boot.actuate.health.HealthIndicator btHealthIndicator(WebApplicationContext application) {
            return () -> {
                PoolHealth pool = PoolHealth.of(application);
                return org.springframework.boot.actuate.health.Health.status(pool.status())
                        .withDetails(pool.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnProperty(name = "management.health.bt.enabled", matchIfMissing = true)
    static class Boot4Health {
        @Bean
        org.springframework.boot.health.contributor.HealthIndicator btHealthIndicator(
                WebApplicationContext application) {
            return () -> {
                PoolHealth pool = PoolHealth.of(application);
                return org.springframework.boot.health.contributor.Health.status(pool.status())
                        .withDetails(pool.details())
                        .build();
            };
        }
    }
}

package dev.bt.servlet.boot;

import dev.bt.annot.Scriptable;
import dev.bt.engine.HostContext;
import dev.bt.engine.HostFunctions;
import dev.bt.servlet.internal.host.Framework;
import dev.bt.servlet.internal.host.HostOffers;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.BadSetting;
import dev.bt.spi.text.Spelling;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ClassUtils;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ResponseStatus;

/** A Spring Boot application as BT's host. The filter starts before the beans exist, so the rest of start-up waits here. */
final class SpringFramework implements Framework, SmartLifecycle {
    private static final String SCRIPTS = "classpath:/bt/";

    /** Before the web server's. */
    private static final int PHASE = 0;

    private static final Set<String> REFUSALS = Set.of(
            "org.springframework.security.access.AccessDeniedException",
            "org.springframework.security.core.AuthenticationException");

    private final ConfigurableApplicationContext application;
    private volatile List<CallerBound> callerBound = List.of();
    private @Nullable Completion pending;
    private boolean isRunning;

    SpringFramework(ConfigurableApplicationContext application) {
        this.application = application;
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = BootSettings.of(application.getEnvironment());
        if (application.getResource(SCRIPTS).exists()) {
            settings.putIfAbsent(WebSettings.WEB_ROOT.key(), SCRIPTS);
        }
        return settings;
    }

    @Override
    public List<Class<?>> functions() {
        return Stream.of(application.getBeanNamesForType(HostFunctions.class, true, false))
                .<Class<?>>map(name -> ClassUtils.getUserClass(Objects.requireNonNull(application.getType(name))))
                .toList();
    }

    @Override
    public List<Path> staticFolders() throws IOException {
        return StaticLocations.of(application);
    }

    @Override
    public @Nullable String property(String name) {
        return application.getEnvironment().getProperty(name);
    }

    @Override
    public synchronized void whenReady(HostOffers offers, Completion completion) throws ServletException {
        pending = () -> {
            offerBeans(offers);
            completion.run();
        };
        // In a WAR, the container starts its filters after the application.
        if (isRunning) {
            complete();
        }
    }

    private void complete() throws ServletException {
        Completion due = pending;
        pending = null;
        if (due != null) {
            due.run();
        }
    }

    private void offerBeans(HostOffers offers) {
        for (String name : application.getBeanNamesForAnnotation(Scriptable.class)) {
            // The proxy of a request's or session's bean stands in for it.
            if (!name.startsWith("scopedTarget.")) {
                String chosen = Objects.requireNonNull(application.findAnnotationOnBean(name, Scriptable.class))
                        .value();
                offers.addObject(chosen.isEmpty() ? name : chosen, application.getBean(name));
            }
        }
        for (String name : Binder.get(application.getEnvironment())
                .bind(BootSettings.BEANS, Bindable.listOf(String.class))
                .orElse(List.of())) {
            if (!application.containsBean(name)) {
                throw new BadSetting(BootSettings.BEANS + " names '" + name + "', but there is no such bean"
                        + Spelling.suggestion(name, List.of(application.getBeanDefinitionNames())));
            }
            offers.addObject(name, application.getBean(name));
        }
        application.getBeanProvider(HostFunctions.class).forEach(offers::addFunctions);
        application.getBeanProvider(HostContext.class).orderedStream().forEach(offers::addContext);
        callerBound = application.getBeanProvider(CallerBound.class).stream().toList();
        if (!offers.hasDataSource()) {
            application.getBeanProvider(DataSource.class).ifUnique(offers::setDataSource);
        }
    }

    @Override
    public RequestState capture(HttpServletRequest request) {
        return new SpringRequestState(request);
    }

    @Override
    public boolean needsCallerToWait() {
        for (CallerBound context : callerBound) {
            if (context.isOpenOnThisThread()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int statusOf(Throwable failure) {
        if (failure instanceof ErrorResponse response) {
            return response.getStatusCode().value();
        }
        for (Class<?> type = failure.getClass(); type != null; type = type.getSuperclass()) {
            if (REFUSALS.contains(type.getName())) {
                return HttpServletResponse.SC_FORBIDDEN;
            }
        }
        ResponseStatus declared = AnnotatedElementUtils.findMergedAnnotation(failure.getClass(), ResponseStatus.class);
        return declared != null ? declared.code().value() : Framework.super.statusOf(failure);
    }

    @Override
    public synchronized void start() {
        isRunning = true;
        try {
            complete();
        } catch (ServletException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    @Override
    public synchronized void stop() {
        isRunning = false;
    }

    @Override
    public synchronized boolean isRunning() {
        return isRunning;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}

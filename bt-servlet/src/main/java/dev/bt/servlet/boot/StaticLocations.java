package dev.bt.servlet.boot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.core.io.Resource;

/** Finds the folders on disk from which Spring Boot sends static files. */
final class StaticLocations {
    private static final List<String> USUAL = List.of(
            "classpath:/META-INF/resources/", "classpath:/resources/", "classpath:/static/", "classpath:/public/");

    private StaticLocations() {}

    static List<Path> of(ApplicationContext application) throws IOException {
        List<Path> folders = new ArrayList<>();
        for (String location : Binder.get(application.getEnvironment())
                .bind("spring.web.resources.static-locations", Bindable.listOf(String.class))
                .orElseGet(() -> USUAL)) {
            for (Resource resource : application.getResources(location.replace("classpath:", "classpath*:"))) {
                if (resource.isFile()) {
                    folders.add(resource.getFile().getCanonicalFile().toPath());
                }
            }
        }
        return folders;
    }
}

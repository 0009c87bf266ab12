package dev.bt.servlet.boot;

import org.springframework.boot.autoconfigure.template.TemplateAvailabilityProvider;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;

/** Lets Boot find the views that it looks for by itself: {@code index}, {@code error} and {@code error/404}. */
final class BtViewAvailability implements TemplateAvailabilityProvider {
    @Override
    public boolean isTemplateAvailable(
            String view, Environment environment, ClassLoader loader, ResourceLoader resources) {
        return resources
                .getResource("classpath:/bt" + BtViewResolver.pathOf(view))
                .exists();
    }
}

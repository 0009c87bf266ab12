package dev.bt.it.harness;

import java.lang.management.ManagementFactory;
import java.util.Set;
import javax.management.JMException;
import javax.management.ObjectName;

/** The MXBean of an embedded webapp, found by a context path that no other running webapp has. */
public record Figures(String contextPath) {
    public boolean isRegistered() {
        return !names().isEmpty();
    }

    public Object get(String attribute) {
        try {
            return ManagementFactory.getPlatformMBeanServer()
                    .getAttribute(names().iterator().next(), attribute);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    public long count(String attribute) {
        return ((Number) get(attribute)).longValue();
    }

    public void await(String attribute, long count) {
        Await.until(attribute + " to be " + count, () -> count(attribute) == count);
    }

    private Set<ObjectName> names() {
        try {
            ObjectName pattern = new ObjectName("dev.bt:type=Webapp,context=" + ObjectName.quote(contextPath) + ",*");
            return ManagementFactory.getPlatformMBeanServer().queryNames(pattern, null);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }
}

package dev.bt.internal.host.type;

import dev.bt.annot.Hidden;
import java.io.File;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which classes scripts must never reach. Frameworks are known by name, since the host may have none of them. */
public final class Exposure {
    private static final List<Class<?>> POWERFUL = List.of(
            AnnotatedElement.class,
            ClassLoader.class,
            Thread.class,
            ThreadGroup.class,
            File.class,
            Path.class,
            Runtime.class,
            Process.class);

    /** An application's own subclass or wrapper of one of these gives as much away as the original. */
    private static final Set<String> POWERFUL_NAMES = Set.of(
            "java.lang.invoke.MethodHandle",
            "java.lang.invoke.MethodHandles$Lookup",
            "jakarta.servlet.ServletConfig",
            "jakarta.servlet.ServletContext",
            "jakarta.servlet.ServletRequest",
            "jakarta.servlet.ServletResponse",
            "jakarta.servlet.AsyncContext",
            "jakarta.servlet.http.HttpSession",
            "jakarta.servlet.jsp.JspContext",
            "javax.naming.Context",
            "org.springframework.beans.factory.BeanFactory");

    private static final List<String> FRAMEWORKS = List.of(
            "jakarta.",
            "org.springframework.",
            "org.hibernate.",
            "org.eclipse.jetty.",
            "org.eclipse.persistence.",
            "org.apache.catalina.",
            "org.apache.coyote.",
            "org.apache.tomcat.",
            "org.apache.jasper.",
            "io.undertow.",
            "org.glassfish.",
            "org.jboss.",
            "com.sun.",
            "groovy.lang.",
            "io.micrometer.",
            "dev.bt.internal.",
            "dev.bt.spi.",
            "dev.bt.servlet.");

    /** Pages, sort orders and the errors of a form. */
    private static final List<String> FRAMEWORK_DATA = List.of(
            "org.springframework.data.domain.",
            "org.springframework.validation.FieldError",
            "org.springframework.validation.ObjectError");

    /** They hold or open connections and files, or tell passwords. */
    private static final List<String> RESOURCES = List.of(
            "java.io.Closeable",
            "javax.sql.",
            "java.sql.Wrapper",
            "jakarta.persistence.EntityManager",
            "org.springframework.core.env.",
            "org.springframework.core.io.Resource");

    /** The interfaces that a framework adds to its proxies. */
    private static final List<String> PROXY_PLUMBING = List.of(
            "org.springframework.aop.",
            "org.springframework.core.",
            "org.springframework.transaction.",
            "org.springframework.data.projection.",
            "org.hibernate.");

    private static final List<String> GENERATED = List.of("$$", "$HibernateProxy", "$ByteBuddy");

    private Exposure() {}

    /** Whether the host may name such an object for scripts to call. */
    public static boolean isCallable(Class<?> type) {
        return POWERFUL.stream().noneMatch(powerful -> powerful.isAssignableFrom(type))
                && supertypes(type)
                        .noneMatch(each ->
                                each.isAnnotationPresent(Hidden.class) || POWERFUL_NAMES.contains(each.getName()));
    }

    /** Whether it is an application's data, whose getters scripts may read without anybody having named it. */
    public static boolean isViewable(Class<?> type) {
        return isCallable(type)
                && supertypes(type).noneMatch(each -> isNamedIn(RESOURCES, each))
                && writtenTypes(type).stream().anyMatch(Exposure::isApplications);
    }

    private static boolean isApplications(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader != null
                && loader != ClassLoader.getPlatformClassLoader()
                && (!isNamedIn(FRAMEWORKS, type) || isNamedIn(FRAMEWORK_DATA, type));
    }

    /** The class itself or, for a proxy, the class or interfaces that it stands in for. */
    public static List<Class<?>> writtenTypes(Class<?> type) {
        if (Proxy.isProxyClass(type)) {
            return Stream.of(type.getInterfaces())
                    .filter(each -> !isNamedIn(PROXY_PLUMBING, each))
                    .toList();
        }
        Class<?> parent = type.getSuperclass();
        boolean isSubclassProxy =
                parent != null && parent != Object.class && GENERATED.stream().anyMatch(type.getName()::contains);
        return isSubclassProxy ? writtenTypes(parent) : List.of(type);
    }

    /** The name by which its author knows the class. */
    public static String nameOf(Class<?> type) {
        return writtenTypes(type).stream().findFirst().orElse(type).getName();
    }

    /** The type itself, and all that it extends or implements. */
    public static Stream<Class<?>> supertypes(Class<?> type) {
        Stream<Class<?>> parents =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.flatMap(Exposure::supertypes));
    }

    private static boolean isNamedIn(List<String> starts, Class<?> type) {
        return starts.stream().anyMatch(type.getName()::startsWith);
    }
}

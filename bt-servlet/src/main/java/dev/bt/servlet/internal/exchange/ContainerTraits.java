package dev.bt.servlet.internal.exchange;

import jakarta.servlet.ServletContext;

/**
 * What a container does beyond the servlet API.
 *
 * @param hasMovableTimeouts whether a running request's async timeout can be changed. Where it cannot, any timeout
 *     would also cut long uploads, downloads and event streams, so our own timers stand alone. Tomcat, which can, also
 *     keeps the connection of a request that is completed in the middle of its answer, until such a timeout.
 * @param hasSessionValves whether a changed session must pass the {@link SessionValves}
 * @param handsOverConnections whether it offers a {@link Handover}
 */
public record ContainerTraits(boolean hasMovableTimeouts, boolean hasSessionValves, boolean handsOverConnections) {
    public static ContainerTraits of(ServletContext context) {
        TomcatContext tomcat = TomcatContext.behind(context);
        return new ContainerTraits(
                tomcat != null,
                tomcat != null && tomcat.sharesSessions(),
                context.getAttribute(Handover.ATTRIBUTE) != null);
    }
}

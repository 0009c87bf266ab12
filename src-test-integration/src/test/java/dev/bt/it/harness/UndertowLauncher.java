package dev.bt.it.harness;

import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.server.handlers.resource.PathResourceManager;
import io.undertow.servlet.Servlets;
import io.undertow.servlet.api.DeploymentManager;
import io.undertow.servlet.api.ServletContainerInitializerInfo;
import io.undertow.servlet.util.ImmediateInstanceFactory;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Embedded Undertow. */
public final class UndertowLauncher implements Launcher {
    private static final List<Logger> LOGS = Stream.of("io.undertow", "org.xnio", "org.jboss")
            .map(Logger::getLogger)
            .toList();

    static {
        LOGS.forEach(log -> log.setLevel(Level.WARNING));
    }

    @Override
    public Running start(Deployment deployment) throws Exception {
        String contextPath = deployment.contextPath().isEmpty() ? "/" : deployment.contextPath();
        DeploymentManager webapp = Servlets.newContainer()
                .addDeployment(Servlets.deployment()
                        .setDeploymentName("site")
                        .setClassLoader(getClass().getClassLoader())
                        .setContextPath(contextPath)
                        .setResourceManager(new PathResourceManager(deployment.root()))
                        .setTempDir(Files.createDirectories(deployment.work()))
                        .setEagerFilterInit(true)
                        .addWelcomePages("index.bt", "index.html")
                        .addServletContainerInitializer(new ServletContainerInitializerInfo(
                                Installer.class, new ImmediateInstanceFactory<>(new Installer(deployment)), Set.of())));
        webapp.deploy();
        Undertow server = Undertow.builder()
                .addHttpListener(0, "127.0.0.1")
                // Its own limit of 2 MiB would answer before BT's.
                .setServerOption(UndertowOptions.MAX_ENTITY_SIZE, -1L)
                .setHandler(Handlers.path().addPrefixPath(contextPath, webapp.start()))
                .build();
        server.start();
        int port = ((InetSocketAddress) server.getListenerInfo().get(0).getAddress()).getPort();
        return new Running(port, () -> {
            webapp.stop();
            webapp.undeploy();
            server.stop();
        });
    }
}

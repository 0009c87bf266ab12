package dev.bt.cli.server;

import dev.bt.spi.ScriptRun;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.service.WebListener;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptObject;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import org.jspecify.annotations.Nullable;

/** Serves the sites of {@code net.listen({type: 'web'})}, each as a webapp on a virtual host. */
public final class TomcatListener implements WebListener {
    private static final Pattern BIND = Pattern.compile("(.+):(\\d{1,5})");
    private static final Pattern PORT = Pattern.compile("(?<!:):\\d+$");

    @Override
    public Server listen(ScriptObject config, ScriptRun run) {
        ListenOptions options = new ListenOptions(config, "");
        List<ListenOptions> sites = new ArrayList<>();
        for (Object site : options.list("sites")) {
            sites.add(ListenOptions.of(site, "sites[" + sites.size() + "]"));
        }
        if (sites.isEmpty()) {
            throw new Fault("a web listener needs sites, an array of at least one object");
        }
        EmbeddedTomcat tomcat = new EmbeddedTomcat(endpoint(options, certificate(sites, run)), run.settings());
        try {
            deploy(sites, tomcat, run);
        } catch (Fault e) {
            tomcat.close();
            throw e;
        }
        Endpoint bound = tomcat.start();
        run.output().print("Web service: " + bound.url() + "\n");
        return new Listening(bound.address(), tomcat);
    }

    private static Endpoint endpoint(ListenOptions options, Endpoint.@Nullable Certificate certificate) {
        Matcher bind = BIND.matcher(options.text("bind", "0.0.0.0:8080"));
        if (!bind.matches()) {
            throw options.invalid("bind", "a host and a port, such as 127.0.0.1:8080");
        }
        return new Endpoint(bind.group(1), Integer.parseInt(bind.group(2)), certificate);
    }

    private static Endpoint.@Nullable Certificate certificate(List<ListenOptions> sites, ScriptRun run) {
        for (ListenOptions site : sites) {
            ListenOptions ssl = site.object("ssl");
            if (ssl.has("cert") && ssl.has("key")) {
                return new Endpoint.Certificate(pemFile(ssl, "cert", run), pemFile(ssl, "key", run));
            }
        }
        return null;
    }

    private static Path pemFile(ListenOptions ssl, String key, ScriptRun run) {
        Path file = run.files().resolve(ssl.text(key, ""));
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw ssl.invalid(key, "a PEM file that can be read");
        }
        return file;
    }

    /** The first site that accepts a host takes it, so none after a site without domains is ever reached. */
    private static void deploy(List<ListenOptions> sites, EmbeddedTomcat tomcat, ScriptRun run) {
        Set<String> taken = new HashSet<>();
        for (ListenOptions site : sites) {
            List<Object> domains = site.list("domains");
            List<String> hosts = new ArrayList<>();
            for (Object domain : domains) {
                String host =
                        PORT.matcher(ScriptValues.text(domain)).replaceFirst("").toLowerCase(Locale.ROOT);
                if (taken.add(host)) {
                    hosts.add(host);
                }
            }
            if (domains.isEmpty() || !hosts.isEmpty()) {
                ListenedSite.deploy(site, tomcat.addWebapp(hosts), run);
            }
            if (domains.isEmpty()) {
                return;
            }
        }
        Context unclaimed = tomcat.addWebapp(List.of());
        unclaimed.addLifecycleListener(new Tomcat.FixContextListener());
        Tomcat.addServlet(unclaimed, "no-such-site", new NoSuchSite()).addMapping("/");
    }

    private record Listening(String address, EmbeddedTomcat tomcat) implements Server {
        @Override
        public void close() {
            tomcat.close();
        }
    }

    private static final class NoSuchSite extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
            response.setContentType("text/plain;charset=UTF-8");
            response.getWriter().print("BT 404");
        }
    }
}

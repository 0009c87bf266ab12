package dev.bt.it.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.bt.it.harness.Figures;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;

/** The host's own code: a page that needs some memory, and the figures of its JVM. */
final class HostServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final int PAGE_MEMORY = 256 << 10;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        PrintWriter out = response.getWriter();
        if (request.getPathInfo().equals("/ping")) {
            out.print("pong".repeat(PAGE_MEMORY / 4).substring(0, 4));
            return;
        }
        Figures figures = new Figures("/");
        for (String name :
                List.of("Running", "Waiting", "Queued", "Completed", "Rejected", "Timeouts", "BufferedBytes")) {
            out.println(name + "=" + figures.count(name));
        }
        System.gc();
        out.println("heap="
                + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1024);
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("Metaspace")) {
                out.println("metaspace=" + pool.getUsage().getUsed() / 1024);
            }
        }
        // The container sizes its own pool by the load.
        out.println("threads="
                + Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> !thread.getName().startsWith("http-nio-"))
                        .count());
        out.println("descriptors="
                + ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class)
                        .getOpenFileDescriptorCount());
    }
}

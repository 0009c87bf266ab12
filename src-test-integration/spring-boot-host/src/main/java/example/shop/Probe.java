package example.shop;

import dev.bt.annot.Scriptable;
import io.micrometer.observation.ObservationRegistry;
import jakarta.persistence.EntityManagerFactory;
import jakarta.servlet.http.HttpServletRequest;
import java.io.File;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import javax.sql.DataSource;
import org.slf4j.MDC;
import org.springframework.context.ApplicationContext;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** Tells what context a service finds, and carelessly hands out what scripts must not have. */
@RestController
@Scriptable
public class Probe {
    public class Careless {
        public Class<?> getType() {
            return Probe.class;
        }

        public Object getLoader() {
            return Probe.class.getClassLoader();
        }

        public Object getThread() {
            return Thread.currentThread();
        }

        public Object getFile() {
            return new File(".");
        }

        public Object getApplication() {
            return application;
        }

        public Object getEnvironment() {
            return application.getEnvironment();
        }

        public Object getRequest() {
            return request();
        }

        public Object getServletContext() {
            return request().getServletContext();
        }

        public Object getSession() {
            return request().getSession();
        }

        public Object getEntityManagers() {
            return application.getBean(EntityManagerFactory.class);
        }

        public Object getPool() {
            return application.getBean(DataSource.class);
        }
    }

    private final ApplicationContext application;
    private final ObservationRegistry observations;
    private final Semaphore released = new Semaphore(0);
    private volatile long atStartUp;

    Probe(ApplicationContext application, ObservationRegistry observations) {
        this.application = application;
        this.observations = observations;
    }

    private static HttpServletRequest request() {
        return ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
    }

    public String context() {
        return String.join(
                " ",
                SecurityContextHolder.getContext().getAuthentication().getName(),
                LocaleContextHolder.getLocale().getLanguage(),
                MDC.get("tenant"),
                request().getHeader("X-Tenant"),
                "traced=" + (observations.getCurrentObservation() != null),
                "interrupted=" + Thread.currentThread().isInterrupted());
    }

    public void hang() throws InterruptedException {
        new CountDownLatch(1).await();
    }

    /** Ignores its deadline, and looks at its request once another visitor has the container's object. */
    public void outstay() {
        System.out.println("Outstaying");
        released.acquireUninterruptibly();
        try {
            System.out.println("Late read: " + request().getHeader("X-Tenant"));
        } catch (RuntimeException over) {
            System.out.println("Late read: " + over.getMessage());
        }
    }

    @GetMapping("/release")
    void release() {
        released.release();
    }

    public Careless careless() {
        return new Careless();
    }

    public long getAtStartUp() {
        return atStartUp;
    }

    public void setAtStartUp(long count) {
        atStartUp = count;
    }
}

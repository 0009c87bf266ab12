package dev.bt.internal.lib.device;

import dev.bt.internal.value.Thrown;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Starts jSerialComm. It makes a shutdown hook, and a new thread remembers its maker's context class loader and every
 * class on the maker's stack. A driver in the container would thus keep the first webapp that used it for ever.
 */
public final class DriverLoading {
    private static final String DRIVER = "com.fazecast.jSerialComm.SerialPort";
    private static final int PATIENCE_SECONDS = 5;

    private static volatile boolean isLoaded;

    private DriverLoading() {}

    /** Loads the driver, or throws a failure that scripts can catch. */
    public static void require() {
        try {
            load();
        } catch (ClassNotFoundException e) {
            throw Thrown.outside(
                    "device",
                    "serial ports need the jar com.fazecast:jSerialComm; add it to the container's lib folder",
                    null);
        } catch (LinkageError e) {
            throw Thrown.outside(
                    "device",
                    "jSerialComm could not load its native library ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                            + "). It needs a temporary folder that it can write to and run code from; set java.io.tmpdir to one."
                            + " In a container, keep its jar in the container's lib folder, not in WEB-INF/lib. Then restart.",
                    null);
        }
    }

    private static void load() throws ClassNotFoundException {
        if (!isLoaded) {
            ClassLoader ours = DriverLoading.class.getClassLoader();
            Class<?> driver = Class.forName(DRIVER, false, ours);
            if (driver.getClassLoader() != ours) {
                startWithNoneOfOurCode(driver);
            }
            Class.forName(DRIVER);
            isLoaded = true;
        }
    }

    private static void startWithNoneOfOurCode(Class<?> driver) {
        try {
            MethodHandle touch =
                    MethodHandles.publicLookup().findStatic(driver, "getVersion", MethodType.methodType(String.class));
            FutureTask<Boolean> start =
                    new FutureTask<>(MethodHandleProxies.asInterfaceInstance(Runnable.class, touch), true);
            ForkJoinPool.commonPool().execute(start);
            start.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ReflectiveOperationException | ExecutionException | TimeoutException e) {
            ScriptRuntime.log().log(Level.WARNING, "The serial driver could not be started outside the webapp", e);
        }
    }
}

package dev.bt.internal.lib.sql.jdbc;

import dev.bt.spi.value.Fault;

/** Finds the drivers, which are jars of their own, and lets go of them. */
public final class Drivers {
    private Drivers() {}

    /** Raises a fault that names the jar unless it has that class. */
    public static Class<?> require(String className, String database, String jar, String artifact) {
        try {
            return Class.forName(className, false, Drivers.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new Fault(database + " needs its driver: add " + jar + " (" + artifact
                    + ") to WEB-INF/lib or the class path");
        }
    }

    /** Whether the class came with a webapp, whose class loader it must not keep. Any other may have more users. */
    public static boolean belongsToWebapp(Class<?> driver) {
        ClassLoader loader = driver.getClassLoader();
        return loader == Drivers.class.getClassLoader() && loader != ClassLoader.getSystemClassLoader();
    }
}

package dev.bt.annot;

/** A capability that an operator can withhold from scripts. */
public enum Permission {
    /** Needs no capability. */
    NONE,
    /** Files and folders. */
    FS,
    /** Child processes. */
    PROCESS,
    /** Sockets. */
    NET,
    /** Outbound HTTP. */
    HTTP,
    /** Databases. */
    MYSQL,
    /** Serial ports. */
    DEVICE,
    /** Environment variables. */
    ENV,
    /** Desktop windows; accepted in settings although nothing here needs it. */
    DESKTOP,
    /** Screen capture; accepted in settings although nothing here needs it. */
    SCREEN,
    /** Native calls. */
    FFI
}

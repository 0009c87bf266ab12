package dev.bt.spi.service;

import java.util.List;

/** What passes between a script and its process. */
public final class Invocation {
    private final List<String> arguments;
    private volatile int exitStatus;

    public Invocation(List<String> arguments) {
        this.arguments = List.copyOf(arguments);
    }

    public List<String> arguments() {
        return arguments;
    }

    public int exitStatus() {
        return exitStatus;
    }

    public void setExitStatus(int status) {
        exitStatus = status;
    }
}

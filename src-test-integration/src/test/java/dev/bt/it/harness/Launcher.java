package dev.bt.it.harness;

/** Starts one kind of container on a free loopback port. */
public interface Launcher {
    Running start(Deployment deployment) throws Exception;

    record Running(int port, AutoCloseable server) {}
}

package dev.bt.cli.check;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option by which a user names what Java code adds to the scripts. */
public final class HostNames {
    @Option(
            names = "--host-defines",
            split = ",",
            paramLabel = "NAME",
            description = "Globals and functions that the Java host defines.")
    public List<String> names = new ArrayList<>();
}

package dev.bt.bench.survey;

import dev.bt.bench.BenchFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One use of a built-in, as each side writes it.
 *
 * @param label starts with the built-in's name
 * @param input the name under which {@code inputs.bt} prints its operands
 * @param code for each side its statements, and last the expression whose value counts
 */
public record Case(String label, String input, Map<String, List<String>> code) {
    private static final String OPENING = "=== ";

    public static List<Case> read(Path file) throws IOException {
        List<Case> cases = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            boolean opens = line.startsWith(OPENING);
            String[] halves = opens ? line.substring(OPENING.length()).split(" \\| ", 2) : line.split(" +", 2);
            if (opens && halves.length == 2) {
                cases.add(new Case(halves[0], halves[1], new HashMap<>()));
            } else if (halves.length == 2 && !cases.isEmpty()) {
                cases.get(cases.size() - 1)
                        .code
                        .computeIfAbsent(halves[0], side -> new ArrayList<>())
                        .add(halves[1]);
            } else if (!line.isBlank()) {
                throw new BenchFailure(file.getFileName() + " has a line that belongs to no case: " + line);
            }
        }
        return cases;
    }

    public String builtin() {
        return label.split(" ", 2)[0];
    }
}

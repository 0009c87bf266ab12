package dev.bt.bench;

import java.util.Map;

/** A reason why no figure can be trusted, such as a wrong answer. */
public final class BenchFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BenchFailure(String message) {
        super(message);
    }

    public static void requireAgreement(String workload, Map<String, String> answers) {
        if (answers.values().stream().distinct().count() > 1) {
            throw new BenchFailure("the answers to " + workload + " differ: " + answers);
        }
    }
}

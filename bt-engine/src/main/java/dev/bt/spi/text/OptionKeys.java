package dev.bt.spi.text;

import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptObject;
import java.util.List;

/** The keys that a built-in's object of options may have. A misspelt one would otherwise leave its default in force. */
public record OptionKeys(List<String> names) {
    /** From names that spaces separate, as in {@code Takes.keys}. */
    public static OptionKeys of(String names) {
        return new OptionKeys(List.of(names.split(" ")));
    }

    /** Raises a fault if the options have any other key. The owner, such as {@code mail()}, starts its message. */
    public void check(ScriptObject options, String owner) {
        for (int i = 0; i < options.size(); i++) {
            if (!names.contains(options.keyAt(i))) {
                throw new Fault(complaint(options.keyAt(i), owner));
            }
        }
    }

    public String complaint(String unknown, String owner) {
        String advice = Spelling.suggestion(unknown, names);
        return owner + " has no option '" + unknown + "'"
                + (advice.isEmpty() ? "; it takes " + String.join(", ", names) : advice);
    }
}

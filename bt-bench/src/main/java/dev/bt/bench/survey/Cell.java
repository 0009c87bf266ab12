package dev.bt.bench.survey;

import java.nio.file.Path;

/** A case on one variant of its input, such as {@code long ascii}, whose operands the file holds. */
public record Cell(Case use, String variant, Path operands) {
    boolean isAscii() {
        return !variant.contains("other");
    }
}

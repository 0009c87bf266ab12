package dev.bt.internal.syntax;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Parses code for tests, and writes trees in a compact prefix form without their offsets. */
final class Trees {
    private Trees() {}

    static Program parse(String code) {
        return Parser.parseFile(Source.of("main.bt", code));
    }

    /** The statements of the code, separated by semicolons. */
    static String tree(String code) {
        return parse(code).body().statements().stream().map(Trees::show).collect(Collectors.joining("; "));
    }

    static SyntaxError error(String code) {
        return catchThrowableOfType(SyntaxError.class, () -> parse(code));
    }

    private static String show(@Nullable Object node) {
        if (node instanceof List<?> list) {
            return list.stream().map(Trees::show).collect(Collectors.joining(" ", "[", "]"));
        }
        if (node instanceof BinaryOp op) {
            return op.symbol();
        }
        if (node instanceof Record compound) {
            return showRecord(compound);
        }
        if (node instanceof SyntaxError error) {
            return error.source().line(error.at()) + ":" + error.source().column(error.at());
        }
        return node == null ? "_" : node.toString();
    }

    private static String showRecord(Record node) {
        List<String> fields = new ArrayList<>();
        for (RecordComponent component : node.getClass().getRecordComponents()) {
            if (!component.getName().equals("at")) {
                try {
                    fields.add(show(component.getAccessor().invoke(node)));
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        String joined = String.join(" ", fields);
        String type = node.getClass().getSimpleName();
        return switch (type) {
            case "Name", "IntLiteral", "FloatLiteral", "Constant", "Block" -> joined;
            case "StringLiteral", "Text" -> "'" + joined + "'";
            case "Binary", "Logical", "Unary", "Param", "Entry", "Arm", "ClassMember" -> "(" + joined + ")";
            default -> type + "(" + joined + ")";
        };
    }
}

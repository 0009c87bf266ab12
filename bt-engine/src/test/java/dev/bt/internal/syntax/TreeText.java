package dev.bt.internal.syntax;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bt.internal.analysis.NameResolver;
import dev.bt.internal.analysis.Resolution;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Parses code for tests, and writes trees in a compact prefix form without their offsets. */
final class TreeText {
    private final Resolution resolution;

    private TreeText(Resolution resolution) {
        this.resolution = resolution;
    }

    /** The tree of code that has no error outside its tags. */
    static SyntaxTree parse(String code) {
        return resolve(code).tree();
    }

    private static Resolution resolve(String code) {
        Resolution resolution = NameResolver.resolve(Parser.parseFile(Source.of("main.bt", code)));
        if (resolution.firstError() != null) {
            throw resolution.firstError();
        }
        return resolution;
    }

    /** The statements of the code, separated by semicolons. */
    static String tree(String code) {
        return new TreeText(resolve(code)).statements();
    }

    /** As {@link #tree}, for code with errors. */
    static String recovered(String code) {
        return new TreeText(NameResolver.resolve(Parser.parseFile(Source.of("main.bt", code)))).statements();
    }

    private String statements() {
        return resolution.tree().body().statements().stream().map(this::show).collect(Collectors.joining("; "));
    }

    static SyntaxError error(String code) {
        return catchThrowableOfType(SyntaxError.class, () -> parse(code));
    }

    private String show(@Nullable Object node) {
        if (node instanceof List<?> list) {
            return list.stream().map(this::show).collect(Collectors.joining(" ", "[", "]"));
        }
        if (node instanceof BinaryOp op) {
            return op.symbol();
        }
        if (node instanceof TemplatePart tag && resolution.firstErrorIn(tag) != null) {
            return "Malformed(" + show(resolution.firstErrorIn(tag)) + ")";
        }
        if (node instanceof Record compound) {
            return showRecord(compound);
        }
        if (node instanceof SyntaxError error) {
            return error.source().line(error.at()) + ":" + error.source().column(error.at());
        }
        return node == null ? "_" : node.toString();
    }

    private String showRecord(Record node) {
        List<String> fields = new ArrayList<>();
        for (RecordComponent component : node.getClass().getRecordComponents()) {
            if (!component.getName().equals("span")) {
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

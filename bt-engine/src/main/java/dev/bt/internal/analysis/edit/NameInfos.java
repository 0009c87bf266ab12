package dev.bt.internal.analysis.edit;

import dev.bt.internal.exec.Declaration;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.Source;
import dev.bt.spi.tools.GlobalObject;
import dev.bt.spi.tools.NameInfo;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Words what an editor shows of built-ins and of a script's own names. */
final class NameInfos {
    private NameInfos() {}

    static NameInfo plain(String name, NameInfo.Kind kind) {
        return new NameInfo(name, kind, null, "");
    }

    static NameInfo of(String name, Declaration builtin) {
        String doc = builtin.doc()
                + (builtin.example().isEmpty()
                        ? ""
                        : "\n\n```bt\n" + builtin.example().strip() + "\n```");
        if (builtin.parameters() == null) {
            return new NameInfo(name, NameInfo.Kind.CONSTANT, null, doc);
        }
        return new NameInfo(
                name,
                builtin.receiver() == null ? NameInfo.Kind.FUNCTION : NameInfo.Kind.METHOD,
                builtin.parameters().stream().map(NameInfos::written).toList(),
                doc);
    }

    private static String written(Declaration.Parameter parameter) {
        return parameter.rest() ? "..." + parameter.name() : parameter.name() + (parameter.isRequired() ? "" : "?");
    }

    static NameInfo of(GlobalObject object) {
        return new NameInfo(object.name(), NameInfo.Kind.VARIABLE, null, object.doc());
    }

    static NameInfo of(Expr.Name name, @Nullable Expr value) {
        return ofValue(name.text(), value, name.isConstant() ? NameInfo.Kind.CONSTANT : NameInfo.Kind.VARIABLE);
    }

    static NameInfo ofValue(String name, @Nullable Expr value, NameInfo.Kind otherwise) {
        if (value instanceof Expr.Function function) {
            return new NameInfo(
                    name,
                    otherwise == NameInfo.Kind.KEY ? NameInfo.Kind.METHOD : NameInfo.Kind.FUNCTION,
                    function.params().stream()
                            .map(param -> param.name().text() + (param.defaultValue() == null ? "" : "?"))
                            .toList(),
                    "");
        }
        return plain(name, value instanceof Expr.ClassDeclaration ? NameInfo.Kind.CLASS : otherwise);
    }

    /** The run of {@code //} lines just above that place. */
    static String commentAbove(Source source, int offset) {
        Deque<String> lines = new ArrayDeque<>();
        for (int line = source.line(offset) - 1; line > 0; line--) {
            String text = source.text()
                    .substring(source.offset(line, 0), source.offset(line, Integer.MAX_VALUE))
                    .strip();
            if (!text.startsWith("//")) {
                break;
            }
            lines.addFirst(text.substring(2).strip());
        }
        return String.join("\n", lines);
    }
}

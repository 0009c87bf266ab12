package dev.bt.internal.compile;

import java.util.List;
import java.util.Random;

/**
 * Writes a random program of arithmetic and control flow over the variables a to d. The same seed gives the same
 * program in each style, and so must give the same output.
 */
final class RandomProgram {
    /** Where the variables live, which decides the code that the compiler makes for them. */
    enum Style {
        /** In fields, and every literal passes through a call: the compiler knows no type at all. */
        GENERIC,
        LOCALS,
        GLOBALS,
        CAPTURED
    }

    private static final List<String> VARIABLES = List.of("a", "b", "c", "d");
    private static final List<String> LITERALS = List.of(
            "0",
            "1",
            "2",
            "3",
            "7",
            "(-1)",
            "(-5)",
            "64",
            "9223372036854775807",
            "9007199254740993",
            "0.5",
            "2.0",
            "0.0",
            "(-1.25)",
            "1000000.75",
            "true",
            "false");
    private static final List<String> ODD_LITERALS = List.of("'3'", "''", "null");
    private static final List<String> OPERATORS = List.of(
            "+", "+", "+", "-", "-", "*", "*", "&", "|", "^", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "===",
            "!==", "&&", "||", "??");

    private final Random random;
    private final Style style;
    private int loops;
    private int counters;

    private RandomProgram(long seed, Style style) {
        this.random = new Random(seed);
        this.style = style;
    }

    static String write(long seed, Style style) {
        return new RandomProgram(seed, style).program();
    }

    private String program() {
        StringBuilder body = new StringBuilder();
        boolean declares = style == Style.LOCALS || style == Style.CAPTURED;
        for (String name : VARIABLES) {
            body.append(declares ? "let " : "").append(variable(name) + " = " + literal() + "\n");
        }
        String swap = variable("a") + " = " + variable("b") + "; " + variable("b") + " = 1";
        // Only where a function can reach the variables does this step hide in a call.
        String disturb = style == Style.LOCALS ? "(" + swap.replace(";", ",") + ")" : "disturb()";
        body.append(style == Style.LOCALS ? "" : "fn disturb() { " + swap + " }\n");
        body.append(statements(6, 3).replace("DISTURB", disturb));
        VARIABLES.forEach(name -> body.append("show(" + variable(name) + ")\n"));
        String prelude = "v = {}\nfn id(x) { x }\nfn show(x) { println type(x) + ' ' + x }\n";
        return prelude + (declares ? "fn main() {\n" + body + "}\nmain()" : body);
    }

    private String statements(int most, int depth) {
        StringBuilder text = new StringBuilder();
        for (int left = 1 + random.nextInt(most); left > 0; left--) {
            text.append(statement(depth)).append(";\n");
        }
        return text.toString();
    }

    private String statement(int depth) {
        return switch (random.nextInt(depth > 0 ? 13 : 7)) {
            case 0, 1 -> variable() + " = " + expression(3);
            case 2 -> variable() + " " + pick(List.of("+", "-", "*", "^")) + "= " + expression(2);
            case 3 -> "show(" + expression(3) + ")";
            case 4 -> "DISTURB";
            case 5 -> loops > 0 ? expression(1) + " && " + pick(List.of("break", "continue")) : "show(1)";
            case 6 -> "if type(" + variable("c") + ") == 'Float' { " + variable("c") + "++ }";
            case 7, 8 -> "if " + expression(2) + block(depth) + " else" + block(depth);
            case 9 -> loop("for i in " + pick(List.of("3", "2..0", "[1, 0.5, true]", "2 step 3")), depth);
            case 10 -> {
                String counter = "n" + counters++;
                yield counter + " = 0; " + loop("while " + counter + "++ < 3", depth);
            }
            default ->
                "try {\n" + statements(2, depth - 1) + "if " + expression(1) + " { throw " + expression(1) + " }\n"
                        + statements(2, depth - 1) + "} catch e { " + variable() + " = e }";
        };
    }

    private String loop(String head, int depth) {
        loops++;
        String body = block(depth);
        loops--;
        return head + body;
    }

    private String block(int depth) {
        return " {\n" + statements(3, depth - 1) + "}";
    }

    private String expression(int depth) {
        if (depth == 0) {
            return random.nextBoolean() ? variable() : literal();
        }
        return switch (random.nextInt(16)) {
            case 0 -> "(" + pick(List.of("-", "~", "!")) + "(" + expression(depth - 1) + "))";
            case 1 -> "(" + expression(depth - 1) + " ? " + expression(depth - 1) + " : " + expression(depth - 1) + ")";
            case 2 -> "(" + variable() + " = " + expression(depth - 1) + ")";
            case 3 ->
                "(" + expression(depth - 1) + pick(List.of(" / ", " % ")) + "(" + expression(depth - 1) + " || 3))";
            case 4 ->
                "(try { " + expression(0) + " && id(if true { throw " + expression(depth - 1) + " }) } catch e { e })";
            case 5 ->
                "(match " + expression(0) + " { 1 => " + expression(0) + ", _ => " + expression(depth - 1) + " })";
            case 6 -> expression(0);
            default -> "(" + expression(depth - 1) + " " + pick(OPERATORS) + " " + expression(depth - 1) + ")";
        };
    }

    private String literal() {
        String literal = pick(random.nextInt(150) == 0 ? ODD_LITERALS : LITERALS);
        return style == Style.GENERIC ? "id(" + literal + ")" : literal;
    }

    private String variable() {
        return variable(pick(VARIABLES));
    }

    private String variable(String name) {
        return style == Style.GENERIC ? "v." + name : name;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

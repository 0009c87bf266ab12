package dev.bt.internal.lib.sql.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts the text of a file into its statements. */
public final class SqlScript {
    /** A statement without its delimiter, and the line on which it starts. */
    public record Part(String text, int line) {}

    /** The command with which scripts for MySQL's own client change the delimiter. */
    private static final Pattern DELIMITER = Pattern.compile("(?m)^[ \\t]*DELIMITER[ \\t]+(\\S+)[ \\t]*$");

    private static final Set<String> WITH_BODY = Set.of("TRIGGER", "PROCEDURE", "FUNCTION", "EVENT");
    private static final Set<String> WITHOUT_BODY = Set.of("TABLE", "INDEX", "VIEW", "TYPE");
    private static final Set<String> CLOSED_BY_NAME = Set.of("IF", "LOOP", "WHILE", "REPEAT", "FOR");
    private static final Set<String> BEFORE_STATEMENT =
            Set.of("ROW", ";", "THEN", "ELSE", "BEGIN", "DO", "LOOP", "REPEAT");

    private final String text;
    private final String code;
    private final List<Part> parts = new ArrayList<>();
    private int line = 1;
    private int counted;

    private SqlScript(String text, String code) {
        this.text = text;
        this.code = code;
    }

    public static List<Part> split(String text, Quoting quoting) {
        SqlScript script = new SqlScript(text, quoting.codeOf(text));
        String delimiter = ";";
        int from = 0;
        Matcher command = DELIMITER.matcher(script.code);
        while (quoting == Quoting.MYSQL && command.find()) {
            script.addAll(from, command.start(), delimiter);
            delimiter = command.group(1);
            from = command.end();
        }
        script.addAll(from, text.length(), delimiter);
        return script.parts;
    }

    private void addAll(int from, int to, String delimiter) {
        int start = from;
        if (delimiter.equals(";")) {
            SqlTokens tokens = new SqlTokens(text.substring(from, to), code.substring(from, to));
            for (int at = endOfStatement(tokens, 0); at < tokens.size(); at = endOfStatement(tokens, at + 1)) {
                add(start, from + tokens.start(at));
                start = from + tokens.end(at);
            }
        } else {
            for (int at = code.indexOf(delimiter, start); at >= 0 && at < to; at = code.indexOf(delimiter, start)) {
                add(start, at);
                start = at + delimiter.length();
            }
        }
        add(start, to);
    }

    private void add(int from, int to) {
        int start = from;
        while (start < to && code.charAt(start) <= ' ') {
            start++;
        }
        if (start < to) {
            for (; counted < start; counted++) {
                line += text.charAt(counted) == '\n' ? 1 : 0;
            }
            parts.add(new Part(text.substring(start, to).strip(), line));
        }
    }

    /** The semicolon that ends a statement. Those in the body of a trigger or routine do not. */
    private static int endOfStatement(SqlTokens tokens, int first) {
        Deque<String> open = new ArrayDeque<>();
        boolean isUndecided = tokens.is(first, "CREATE");
        boolean hasBody = false;
        int at = first;
        for (; at < tokens.size() && !(tokens.is(at, ";") && open.isEmpty() && tokens.opener(at) < 0); at++) {
            String word = tokens.word(at);
            if (isUndecided) {
                hasBody = WITH_BODY.contains(word);
                isUndecided = !hasBody && !WITHOUT_BODY.contains(word);
            } else if (hasBody && tokens.opener(at) < 0) {
                follow(tokens, at, open);
            }
        }
        return at;
    }

    /** Notes the block that the word opens or closes. BEGIN and END may also be the names of columns. */
    private static void follow(SqlTokens tokens, int at, Deque<String> open) {
        String word = tokens.word(at);
        String before = tokens.word(at - 1);
        String after = tokens.word(at + 1);
        boolean isInExpression = "CASE".equals(open.peek());
        boolean startsStatement = BEFORE_STATEMENT.contains(before) && !isInExpression;
        if (word.equals("BEGIN") && !after.equals("=") && !after.equals(",")) {
            open.push(word);
        } else if (word.equals("CASE") && !before.equals("END")) {
            open.push(startsStatement ? "CASE STATEMENT" : word);
        } else if (word.equals("IF") && startsStatement) {
            open.push(word);
        } else if (word.equals("END") && (isInExpression || startsStatement || before.equals("ATOMIC"))) {
            if (isInExpression || !CLOSED_BY_NAME.contains(after) || after.equals(open.peek())) {
                open.poll();
            }
        }
    }
}

package dev.bt.internal.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the parts of a template into the blocks that hold them. A block that is left open ends with the template. */
final class OpenBlocks {
    /** Makes a block of its parts, once its end is known. */
    private interface Maker {
        TemplatePart make(Open block, Span whole);
    }

    private static final class Open {
        final String word;
        final Span tag;
        final Maker maker;
        final List<TemplatePart> outer;
        final List<TemplatePart> body = new ArrayList<>();
        final List<Condition> conditions = new ArrayList<>();
        final List<TemplatePart> otherwise = new ArrayList<>();
        boolean hasElse;

        Open(String word, Span tag, List<TemplatePart> outer, Maker maker) {
            this.word = word;
            this.tag = tag;
            this.outer = outer;
            this.maker = maker;
        }
    }

    private record Condition(Expr test, List<TemplatePart> body) {}

    private final Source source;
    private final Deque<Open> open = new ArrayDeque<>();
    private List<TemplatePart> parts = new ArrayList<>();

    OpenBlocks(Source source) {
        this.source = source;
    }

    int depth() {
        return open.size();
    }

    void add(TemplatePart part) {
        parts.add(part);
    }

    void mistake(Span tag, String reason) {
        add(new TemplatePart.Mistake(List.of(source.error(tag.at(), reason)), tag));
    }

    /** Notes a mistake that hides the rest of the template, and with it the ends of the open blocks. */
    void abandon(Span tag, String reason) {
        mistake(tag, reason);
        while (!open.isEmpty()) {
            close(tag.end());
        }
    }

    void beginIf(Expr test, Span tag) {
        begin("if", tag, OpenBlocks::ifBlock).conditions.add(new Condition(test, parts));
    }

    private static TemplatePart ifBlock(Open block, Span whole) {
        List<TemplatePart.IfBlock.Branch> branches = new ArrayList<>();
        for (Condition condition : block.conditions) {
            branches.add(new TemplatePart.IfBlock.Branch(condition.test, condition.body));
        }
        return new TemplatePart.IfBlock(branches, block.otherwise, whole);
    }

    void beginFor(Expr head, Span tag) {
        begin("for", tag, (block, whole) -> new TemplatePart.ForBlock(head, block.body, block.otherwise, whole));
    }

    void beginRender(Expr file, @Nullable Expr data, Span tag) {
        begin("render", tag, (block, whole) -> new TemplatePart.RenderBlock(file, data, block.body, whole));
    }

    private Open begin(String word, Span tag, Maker maker) {
        Open block = new Open(word, tag, parts, maker);
        open.push(block);
        parts = block.body;
        return block;
    }

    void elseIf(Expr test, Span tag) {
        Open block = continued("elseif", tag);
        if (block != null) {
            parts = new ArrayList<>();
            block.conditions.add(new Condition(test, parts));
        }
    }

    void otherwise(Span tag) {
        Open block = continued("else", tag);
        if (block != null) {
            block.hasElse = true;
            parts = block.otherwise;
        }
    }

    /** The block that this tag starts a further branch of, or null after noting why there is none. */
    private @Nullable Open continued(String word, Span tag) {
        Open block = open.peek();
        boolean isElse = word.equals("else");
        if (block == null || !(block.word.equals("if") || (isElse && block.word.equals("for")))) {
            mistake(
                    tag,
                    "this '#" + word + "' belongs to no '#if'" + (isElse ? " or '#for'" : "")
                            + (block == null ? "" : "; " + named(block) + " is still open"));
            return null;
        }
        if (block.hasElse) {
            mistake(tag, "this '#" + word + "' follows the '#else' of " + named(block));
            return null;
        }
        return block;
    }

    private String named(Open block) {
        return "the '#" + block.word + "' on line " + source.line(block.tag.at());
    }

    void end(Span tag) {
        if (open.isEmpty()) {
            mistake(tag, "this '#end' has no block to close");
        } else {
            close(tag.end());
        }
    }

    private void close(int end) {
        Open block = open.pop();
        parts = block.outer;
        add(block.maker.make(block, new Span(block.tag.start(), block.tag.at(), end)));
    }

    /** The parts of the template, which ends at this offset. */
    List<TemplatePart> finish(int end) {
        for (Open block = open.peek(); block != null; block = open.peek()) {
            String advice =
                    block.word.equals("render") ? ", or write '${render(file, data)}' if it has no content" : "";
            mistake(block.tag, "this '#" + block.word + "' is never closed; add '${#end}'" + advice);
            close(end);
        }
        return parts;
    }
}

package dev.bt.internal.render;

import dev.bt.internal.render.html.Encodings;
import dev.bt.internal.render.html.Entities;
import dev.bt.internal.render.html.HtmlContext;
import dev.bt.internal.render.html.Place;
import dev.bt.internal.value.Encoded;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.LogText;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;

/**
 * Writes template text and values into a buffer, each value in the form that keeps it a value where it lands. Every
 * method takes the context to write in and gives the context after.
 */
final class PageWriter {
    private static final String BLOCKED_URL = "about:blank#blocked";
    private static final int SHOWN_VALUE = 40;

    private final Utf8Buffer buffer;

    PageWriter(Utf8Buffer buffer) {
        this.buffer = buffer;
    }

    /** @param printed whether a {@code print} gave the value, whose literals then count as the template's text */
    HtmlContext insert(Object value, boolean printed, HtmlContext context) {
        if (value instanceof TemplateText literal) {
            return printed || !isValuePlace(context)
                    ? literal.writeTo(buffer, context)
                    : insertLiteral(literal, context);
        }
        if (value instanceof Pieces pieces) {
            return insertPieces(pieces, printed, context);
        }
        if (value instanceof Markup markup) {
            return insertMarkup(markup, context);
        }
        if (value instanceof Markup.Holder holder) {
            return insertMarkup(holder.markup(), context);
        }
        return insertPlain(value, context);
    }

    /** Whether a tag here stands for one value, which its literals are part of and cannot end. */
    private static boolean isValuePlace(HtmlContext context) {
        return context.inAttribute() || context.place().isScript();
    }

    private HtmlContext insertPieces(Pieces pieces, boolean printed, HtmlContext start) {
        if (start.place() == Place.SCRIPT && !(printed && pieces.hasTemplateText())) {
            // Two JSON strings side by side are no script.
            return insertPlain(pieces.toString(), start);
        }
        boolean literalsAreTemplate = printed || !isValuePlace(start);
        HtmlContext context = start;
        for (Object part : pieces.parts()) {
            context = insert(part, literalsAreTemplate, context);
        }
        return context;
    }

    private HtmlContext insertLiteral(TemplateText literal, HtmlContext context) {
        String text = literal.toString();
        if (context.place().isScript()) {
            return insertPlain(text, context);
        }
        String encoded = context.place() == Place.QUERY ? Percent.QUERY_LITERAL.encode(text) : text;
        String escaped = Entities.escape(encoded, context.inQuotes(), true);
        return (escaped.equals(text) ? literal : new TemplateText(escaped)).writeTo(buffer, context);
    }

    private HtmlContext insertMarkup(Markup markup, HtmlContext context) {
        if (markup instanceof Markup.Escaped escaped) {
            boolean staysEscaped = context.place().isScript() && !context.inAttribute();
            return insertPlain(staysEscaped ? escaped.toString() : escaped.text, context);
        }
        if (markup instanceof Markup.Rendered rendered) {
            if (rendered.entry.equals(context)) {
                buffer.append(rendered.utf8);
                return rendered.exit != null ? rendered.exit : context.afterMarkup(rendered.toString());
            }
            if (!rendered.entry.equals(HtmlContext.TEXT)) {
                // Its values were escaped for some other place.
                return insertPlain(rendered.toString(), context);
            }
        }
        String html = markup.toString();
        return switch (context.place()) {
            case TEXT, COMMENT -> {
                buffer.append(html);
                yield context.afterMarkup(html);
            }
            case ATTRIBUTE -> emit(Entities.escape(html, context.inQuotes(), true), context);
            case NESTED_TEXT -> emitEscaped(html, context);
            default -> insertPlain(context.inAttribute() ? Entities.unescape(html) : html, context);
        };
    }

    private HtmlContext insertPlain(Object value, HtmlContext context) {
        if (context.onlyNeedsEntities()) {
            buffer.appendEscaped(Values.text(value));
            return context;
        }
        String encoded = encode(value, context);
        return context.inAttribute() ? emitEscaped(encoded, context) : emit(encoded, context);
    }

    private static String encode(Object value, HtmlContext context) {
        if (context.place() == Place.SCRIPT) {
            boolean isJson = value instanceof Long || Encoded.is(value, Encoded.Form.JSON);
            return Encodings.script(isJson ? value.toString() : JsonWriter.compact(value), context);
        }
        String text = Values.text(value);
        return switch (context.place()) {
            case TEXT, NESTED_TEXT -> Entities.escape(text);
            case COMMENT -> Encodings.comment(text);
            case ATTRIBUTE -> text;
            case QUERY -> Encoded.is(value, Encoded.Form.PERCENT) ? text : Percent.COMPONENT.encode(text);
            case SCRIPT, SCRIPT_STRING, SCRIPT_PATTERN -> Encodings.scriptText(text, context);
            case NAME -> require(Encodings.isPlainName(text), text, "a tag's or attribute's name", "a plain word");
            case STYLE -> require(Encodings.isPlainStyle(text), text, "a style", "a plain word, number or colour");
            case FORBIDDEN ->
                throw new Fault("A value cannot be escaped inside an unfinished character reference, or inside a tag,"
                        + " script or style in srcdoc; build that page with html`...` and insert it whole");
        };
    }

    private static String require(boolean plain, String text, String where, String what) {
        if (!plain) {
            String shown = LogText.clipped(text, SHOWN_VALUE);
            throw new Fault("A value in " + where + " must be " + what + ", not " + JsonWriter.compact(shown)
                    + "; write the rest in the template itself");
        }
        return text;
    }

    private HtmlContext emitEscaped(String text, HtmlContext context) {
        return emit(Entities.escape(text, context.inQuotes(), false), context);
    }

    private HtmlContext emit(String encoded, HtmlContext context) {
        HtmlContext after = context.afterValue(encoded);
        if (after == null) {
            buffer.append(BLOCKED_URL);
            return context.afterMarkup(BLOCKED_URL);
        }
        buffer.append(encoded);
        return after;
    }
}

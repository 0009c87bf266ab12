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
import dev.bt.spi.value.Nil;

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

    private HtmlContext insertJoined(JoinedMarkup joined, HtmlContext start) {
        if (start.place() == Place.SCRIPT) {
            return insertPlain(joined.toString(), start);
        }
        HtmlContext context = start;
        for (Markup part : JoinedMarkup.partsOf(joined)) {
            if (part instanceof Markup.Trusted && start.place() == Place.TEXT) {
                // It may close a tag or a quote that the part before it opened.
                HtmlContext.Advance advance = context.advance(part.toString());
                buffer.append(advance.text());
                context = advance.exit();
            } else {
                context = insertMarkup(part, context);
            }
        }
        return context;
    }

    private HtmlContext insertMarkup(Markup markup, HtmlContext context) {
        if (markup instanceof JoinedMarkup joined) {
            return insertJoined(joined, context);
        }
        if (markup instanceof Markup.Escaped escaped) {
            boolean staysEscaped = context.place().isScript() && !context.inAttribute();
            return insertPlain(staysEscaped ? escaped.toString() : escaped.text, context);
        }
        if (markup instanceof Markup.Rendered rendered) {
            if (rendered.entry.equals(context)) {
                buffer.append(rendered.utf8);
                return rendered.exit != null ? rendered.exit : context.afterMarkup(rendered.toString());
            }
            if (!rendered.entry.isBetweenTags()) {
                // Its values were escaped for some other place.
                return insertPlain(rendered.toString(), context);
            }
            if (takesMarkup(context.place()) && !context.readsAlike(rendered.toString(), rendered.entry)) {
                throw new Fault("This markup was escaped for another place, and a browser would read its tags"
                        + " differently here, as it does inside <svg>; write or include it where it belongs");
            }
        }
        String html = markup.toString();
        return switch (context.place()) {
            case TEXT, COMMENT -> {
                buffer.append(html);
                yield context.afterMarkup(html);
            }
            case ATTRIBUTE -> emit(Entities.escape(context.keepingHost(html), context.inQuotes(), true), context);
            case NESTED_TEXT -> emitEscaped(html, context);
            default -> insertPlain(context.inAttribute() ? Entities.unescape(html) : html, context);
        };
    }

    private static boolean takesMarkup(Place place) {
        return place == Place.TEXT || place == Place.COMMENT || place == Place.NESTED_TEXT;
    }

    private HtmlContext insertPlain(Object given, HtmlContext context) {
        Object value = given == Nil.NULL && !context.place().isScript() ? "" : given;
        if (context.onlyNeedsEntities()) {
            buffer.appendEscaped(Values.text(value));
            return context;
        }
        String encoded = encode(value, context);
        boolean decoded = context.inAttribute() || (context.place() == Place.STYLE_URL && context.decodesReferences());
        return decoded ? emitEscaped(encoded, context) : emit(encoded, context);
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
            case ATTRIBUTE -> context.keepingHost(text);
            case STYLE_URL -> context.keepingHost(Percent.STYLE_URL.encode(text));
            case QUERY -> Encoded.is(value, Encoded.Form.PERCENT) ? text : Percent.COMPONENT.encode(text);
            case SCRIPT, SCRIPT_STRING, SCRIPT_PATTERN -> Encodings.scriptText(text, context);
            case NAME -> require(Encodings.isPlainName(text), text, "a tag's or attribute's name", "a plain word");
            case STYLE -> require(Encodings.isPlainStyle(text), text, "a style", "a plain word, number or colour");
            case FORBIDDEN ->
                throw new Fault("A value cannot be escaped inside an unfinished character reference, a page in a"
                        + " data: URL, or a tag, script or style in srcdoc; build that page with html`...` and insert"
                        + " it whole as srcdoc");
            case UNSURE_MARKUP ->
                throw new Fault("A value cannot be escaped here, since a browser may read the markup before it in"
                        + " more than one way; close every tag inside <svg>, <math> and <noscript> in order, and put"
                        + " the code of an SVG <script> in <![CDATA[ ]]>");
            case UNSURE_SCRIPT ->
                throw new Fault("A value cannot be escaped here, since the script before it may be read in more than"
                        + " one way, as when a '/' after '}' could divide or start a regex; put the regex or the"
                        + " operand in parentheses, or insert the value earlier");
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

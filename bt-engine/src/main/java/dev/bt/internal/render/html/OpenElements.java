package dev.bt.internal.render.html;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The open elements from the outermost {@code svg} or {@code math} inwards, which decide whether a tag is HTML's. Where
 * the answer depends on the elements around them, or on how a browser repairs bad nesting, it is {@link #UNKNOWN}.
 */
record OpenElements(@Nullable OpenElements parent, String name, Kind kind, int depth) {
    enum Kind {
        HTML,
        SVG,
        MATH,
        /** An SVG element whose children are HTML. */
        SVG_AROUND_HTML,
        MATH_AROUND_HTML,
        UNKNOWN
    }

    static final OpenElements NONE = new OpenElements(null, "", Kind.HTML, 0);
    static final OpenElements UNKNOWN = new OpenElements(null, "", Kind.UNKNOWN, 0);

    private static final int DEEPEST = 64;
    private static final Set<String> SVG_AROUND_HTML = names("desc foreignobject title");
    private static final Set<String> MATH_AROUND_HTML = names("mi mn mo ms mtext");
    private static final Set<String> HTML_ENCODINGS = names("text/html application/xhtml+xml");
    private static final Set<String> ENDS_FOREIGN = names("b big blockquote body br center code dd div dl dt em embed"
            + " h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta nobr ol p pre ruby s small span strong strike sub"
            + " sup table tt u ul var");
    private static final Set<String> VOID =
            names("area base basefont bgsound br embed hr image img input keygen link meta param source track wbr");

    /** These may close elements outside the {@code svg}, or are not HTML's everywhere. */
    private static final Set<String> UNPREDICTABLE =
            names("caption col colgroup malignmark mglyph table tbody td template tfoot th thead tr");

    private static Set<String> names(String names) {
        return Set.of(names.split(" "));
    }

    boolean isEmpty() {
        return depth == 0 && kind == Kind.HTML;
    }

    boolean isUnknown() {
        return kind == Kind.UNKNOWN;
    }

    /** Whether text here is SVG's or MathML's, where no element holds raw text and CDATA sections exist. */
    boolean isForeign() {
        return kind == Kind.SVG || kind == Kind.MATH;
    }

    /** After a start tag, other than that of an HTML element with raw text. */
    OpenElements afterStart(String tag, boolean selfClosing, String encoding) {
        if (isUnknown() || tag.equals("frameset")) {
            return UNKNOWN;
        }
        if (isForeign() && !(kind == Kind.MATH && name.equals("annotation-xml") && tag.equals("svg"))) {
            if (ENDS_FOREIGN.contains(tag)) {
                return outside().afterStart(tag, selfClosing, encoding);
            }
            // Whether 'font' is HTML's depends on its attributes.
            return tag.equals("font") ? UNKNOWN : selfClosing ? this : with(tag, foreignKind(tag, encoding));
        }
        if (tag.equals("svg") || tag.equals("math")) {
            return selfClosing ? this : with(tag, tag.equals("svg") ? Kind.SVG : Kind.MATH);
        }
        if (isEmpty() || VOID.contains(tag)) {
            return this;
        }
        return with(tag, UNPREDICTABLE.contains(tag) ? Kind.UNKNOWN : Kind.HTML);
    }

    private Kind foreignKind(String tag, String encoding) {
        if (kind == Kind.SVG) {
            return SVG_AROUND_HTML.contains(tag) ? Kind.SVG_AROUND_HTML : kind;
        }
        if (encoding.contains("&")) {
            return Kind.UNKNOWN;
        }
        return MATH_AROUND_HTML.contains(tag) || HTML_ENCODINGS.contains(encoding) ? Kind.MATH_AROUND_HTML : kind;
    }

    OpenElements afterEnd(String tag) {
        if (depth == 0) {
            return this;
        }
        if (kind == Kind.HTML) {
            // The browser may have closed this one already, and would then close its namesake.
            return name.equals(tag) && !hasForeign(tag) ? outside() : UNKNOWN;
        }
        for (OpenElements open = this; open.kind != Kind.HTML && open.isSvg() == isSvg(); open = open.outside()) {
            if (open.name.equals(tag)) {
                return open.outside();
            }
        }
        return UNKNOWN;
    }

    private boolean isSvg() {
        return kind == Kind.SVG || kind == Kind.SVG_AROUND_HTML;
    }

    private boolean hasForeign(String tag) {
        return depth > 0
                && ((kind != Kind.HTML && name.equals(tag)) || outside().hasForeign(tag));
    }

    private OpenElements outside() {
        return parent == null ? this : parent;
    }

    private OpenElements with(String tag, Kind its) {
        return its == Kind.UNKNOWN || depth == DEEPEST ? UNKNOWN : new OpenElements(this, tag, its, depth + 1);
    }

    void describe(StringBuilder key) {
        key.append(kind).append(name).append('>');
        if (parent != null) {
            parent.describe(key);
        }
    }
}

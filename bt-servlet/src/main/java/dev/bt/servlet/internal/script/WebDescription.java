package dev.bt.servlet.internal.script;

import dev.bt.spi.tools.GlobalObject;
import dev.bt.spi.tools.GlobalObject.Sent;
import java.util.Map;
import java.util.stream.Stream;

/** The global {@code web}, as the checker and editors know it. */
public final class WebDescription {
    public static final GlobalObject WEB = new GlobalObject(
            "web",
            "The request that this script answers, and the functions that shape its response.",
            WebFunctions.class,
            Stream.concat(WebObject.IMPORTED.stream(), WebObject.ADDED.stream()).toList(),
            WebObject.IMPORTED,
            Map.of(
                    "get", Sent.FIELDS,
                    "post", Sent.FIELDS,
                    "get_all", Sent.DATA,
                    "post_all", Sent.DATA,
                    "cookie", Sent.DATA,
                    "json", Sent.DATA,
                    "form", Sent.DATA,
                    "body", Sent.TEXT,
                    "query", Sent.TEXT));

    private WebDescription() {}
}

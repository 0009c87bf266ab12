package dev.bt.servlet.internal.route;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the files in which a browser may run script. Any XML may hold XHTML or SVG. */
public final class ActiveContent {
    private static final Pattern TYPE = Pattern.compile(
            "(?:^|,)\\s*(?:multipart/[^;,]*|[^;,]*[/+](?:html|xml|xsl|(?:x-)?(?:java|ecma)script))\\s*(?:[;,]|$)",
            Pattern.CASE_INSENSITIVE);

    /** A proxy that serves the folder may know types that the container does not. */
    private static final Set<String> EXTENSIONS = Set.of(
            "html", "htm", "shtml", "xhtml", "xht", "mht", "mhtml", "svg", "svgz", "xml", "xsl", "xslt", "js", "mjs");

    private ActiveContent() {}

    public static boolean isType(String mediaType) {
        return TYPE.matcher(mediaType).find();
    }

    static boolean isName(Path file, Function<String, @Nullable String> mediaTypes) {
        String name = UrlPaths.plainName(String.valueOf(file.getFileName()));
        String type = mediaTypes.apply(name);
        return EXTENSIONS.contains(UrlPaths.extension(name)) || (type != null && isType(type));
    }
}

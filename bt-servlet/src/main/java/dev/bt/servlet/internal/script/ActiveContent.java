package dev.bt.servlet.internal.script;

import dev.bt.servlet.internal.route.UrlPaths;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the files in which a browser may run script. Any XML may hold XHTML or SVG. */
final class ActiveContent {
    private static final Pattern TYPE = Pattern.compile(
            "(?:^|,)\\s*(?:multipart/[^;,]*|[^;,]*[/+](?:html|xml|xsl|(?:x-)?(?:java|ecma)script))\\s*(?:[;,]|$)",
            Pattern.CASE_INSENSITIVE);

    /** A proxy that serves the folder may know types that the container does not. */
    private static final Set<String> EXTENSIONS = Set.of(
            "html", "htm", "shtml", "xhtml", "xht", "mht", "mhtml", "svg", "svgz", "xml", "xsl", "xslt", "js", "mjs");

    private ActiveContent() {}

    static boolean isType(String mediaType) {
        return TYPE.matcher(mediaType).find();
    }

    static boolean isName(Path file, SiteContext siteContext) {
        String name = UrlPaths.plainName(String.valueOf(file.getFileName()));
        String type = siteContext.mediaTypes().apply(name);
        return EXTENSIONS.contains(UrlPaths.extension(name)) || (type != null && isType(type));
    }
}

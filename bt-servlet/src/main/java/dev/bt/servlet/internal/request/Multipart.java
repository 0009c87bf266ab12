package dev.bt.servlet.internal.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.spi.text.WebCharsets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.fileupload.FileUploadBase;
import org.apache.commons.fileupload.MultipartStream;
import org.apache.commons.fileupload.ParameterParser;
import org.jspecify.annotations.Nullable;

/** Reads a {@code multipart/form-data} body that has arrived whole. */
final class Multipart {
    private static final int BUFFER_BYTES = 16 << 10;
    private static final int PART_HEADER_BYTES = 8 << 10;
    private static final int LONGEST_BOUNDARY = 256;

    private Multipart() {}

    /** Fills the form, or throws a {@link Refusal} if the body is malformed or passes a limit. */
    static void parse(Spool body, String contentType, Form form) throws IOException {
        String boundary = parameters(contentType).get("boundary");
        if (boundary == null || boundary.length() > LONGEST_BOUNDARY) {
            throw malformed("its Content-Type names no usable boundary");
        }
        MultipartStream parts = new MultipartStream(body.open(), boundary.getBytes(ISO_8859_1), BUFFER_BYTES, null);
        Charset declared = charset(contentType, UTF_8);
        parts.setHeaderEncoding(declared.name());
        parts.setPartHeaderSizeMax(PART_HEADER_BYTES);
        try {
            boolean more = parts.skipPreamble();
            if (!more && !isEmptyForm(body, boundary)) {
                throw malformed("its boundary does not occur in it");
            }
            while (more) {
                readPart(parts, declared, form);
                more = parts.readBoundary();
            }
        } catch (MultipartStream.MalformedStreamException e) {
            throw malformed("it ends early or a boundary is broken");
        } catch (FileUploadBase.FileUploadIOException e) {
            throw new Refusal(413, "Web request part headers exceed the limit of " + PART_HEADER_BYTES + " bytes");
        }
    }

    private static boolean isEmptyForm(Spool body, String boundary) throws IOException {
        String start = new String(body.open().readNBytes(2 * LONGEST_BOUNDARY), ISO_8859_1);
        return start.contains("--" + boundary + "--");
    }

    private static void readPart(MultipartStream parts, Charset declared, Form form) throws IOException {
        List<String> headers = parts.readHeaders().lines().toList();
        String type = header(headers, "Content-Type:");
        Map<String, @Nullable String> disposition = parameters(header(headers, "Content-Disposition:"));
        if (!disposition.containsKey("name")) {
            throw malformed("a part has no name");
        }
        String name = Objects.requireNonNullElse(disposition.get("name"), "");
        if (disposition.containsKey("filename")) {
            // The backslash of an escaped quote is no folder's end.
            String filename =
                    Objects.requireNonNullElse(disposition.get("filename"), "").replace("\\\"", "\"");
            form.addFile(name, filename, type, parts::readBodyData);
        } else {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            parts.readBodyData(text);
            form.addField(name, text.toString(charset(type, declared)));
        }
    }

    private static @Nullable String header(List<String> headers, String start) {
        for (String line : headers) {
            if (line.regionMatches(true, 0, start, 0, start.length())) {
                return line.substring(start.length()).strip();
            }
        }
        return null;
    }

    /** The charset that a media type names. */
    static Charset charset(@Nullable String type, Charset otherwise) {
        String name =
                type == null || type.indexOf(';') < 0 ? null : parameters(type).get("charset");
        Charset named = name == null ? otherwise : WebCharsets.forLabel(name);
        if (named == null) {
            throw Refusal.malformed("Web request body names an unknown charset");
        }
        return named;
    }

    private static Map<String, @Nullable String> parameters(@Nullable String header) {
        ParameterParser parser = new ParameterParser();
        parser.setLowerCaseNames(true);
        try {
            return parser.parse(header, ';');
        } catch (IllegalArgumentException | IndexOutOfBoundsException brokenEscape) {
            throw malformed("a header's parameter is broken");
        }
    }

    private static Refusal malformed(String why) {
        return Refusal.malformed("Web request multipart body is malformed: " + why);
    }
}

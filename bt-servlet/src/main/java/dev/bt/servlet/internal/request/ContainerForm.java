package dev.bt.servlet.internal.request;

import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.text.Percent;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Map;

/** Recovers a form from the container's parameters and parts. */
final class ContainerForm {
    private ContainerForm() {}

    /** The container mixes the query's values in, before the form's. */
    static void copyFields(HttpServletRequest request, String query, Form form) {
        Map<String, Integer> inQuery = new HashMap<>();
        Percent.decodeForm(query, (name, value) -> inQuery.merge(name, 1, Integer::sum));
        Map<String, String[]> parameters;
        try {
            parameters = request.getParameterMap();
        } catch (RuntimeException e) {
            throw unreadable(e);
        }
        parameters.forEach((name, values) -> {
            for (int i = inQuery.getOrDefault(name, 0); i < values.length; i++) {
                form.addField(name, values[i]);
            }
        });
    }

    static void copyFiles(HttpServletRequest request, Form form) {
        try {
            for (Part part : request.getParts()) {
                if (part.getSubmittedFileName() != null) {
                    try (InputStream content = part.getInputStream()) {
                        form.addFile(
                                part.getName(),
                                part.getSubmittedFileName(),
                                part.getContentType(),
                                content::transferTo);
                    }
                }
            }
        } catch (IOException | ServletException | IllegalStateException e) {
            throw unreadable(e);
        }
    }

    private static Refusal unreadable(Exception cause) {
        ScriptRuntime.log().log(Level.DEBUG, "The container could not parse a form", cause);
        return Refusal.malformed("Web request form is malformed, or passes one of the container's limits");
    }
}

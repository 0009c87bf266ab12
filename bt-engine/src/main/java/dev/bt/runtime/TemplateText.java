package dev.bt.runtime;

import java.nio.charset.StandardCharsets;

/** A run of a template's own text, encoded when the template is compiled. */
public final class TemplateText {
    final byte[] utf8;

    public TemplateText(String text) {
        this.utf8 = text.getBytes(StandardCharsets.UTF_8);
    }
}

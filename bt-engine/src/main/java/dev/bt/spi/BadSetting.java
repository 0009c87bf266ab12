package dev.bt.spi;

import dev.bt.spi.text.UrlPasswords;

/** A setting that stops start-up. The message names the setting, its value and what would work. */
public final class BadSetting extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public BadSetting(String message) {
        super(UrlPasswords.masked(message));
    }
}

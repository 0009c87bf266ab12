package dev.bt.runtime.settings;

import dev.bt.syntax.UrlPasswords;

/** A setting that stops start-up. The message names the setting, its value and what would work. */
public final class BadSetting extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public BadSetting(String message) {
        super(UrlPasswords.masked(message));
    }
}

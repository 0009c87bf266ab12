package dev.bt.internal.lib.mail;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** Mail and its server. */
public final class MailModule implements LibraryModule {
    static final Setting MAIL_URL = Setting.secret("MAIL_URL");
    static final Setting MAIL_FROM = Setting.text("MAIL_FROM", null);
    static final Setting MAIL_TIMEOUT_MS = Setting.number("MAIL_TIMEOUT_MS", 30_000, 0, Setting.LONGEST_MS);

    @Override
    public List<Class<?>> builtins() {
        return List.of(Mail.class);
    }

    @Override
    public List<Setting> settings() {
        return List.of(MAIL_URL, MAIL_FROM, MAIL_TIMEOUT_MS);
    }
}

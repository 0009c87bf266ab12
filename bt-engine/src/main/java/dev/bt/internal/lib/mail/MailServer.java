package dev.bt.internal.lib.mail;

import dev.bt.internal.lib.url.ParsedUrl;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.HostText;
import dev.bt.spi.text.Percent;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code BT_MAIL_URL} says. It is no record, so that its text cannot show the password. */
final class MailServer {
    enum Encryption {
        FROM_THE_START,
        STARTTLS,
        STARTTLS_IF_OFFERED,
        NONE
    }

    private static final String NO_STARTTLS = "starttls=off";
    private static final int SMTPS_PORT = 465;
    private static final int SUBMISSION_PORT = 587;
    private static final int RELAY_PORT = 25;
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|::1");

    final String host;
    final int port;
    final Encryption encryption;
    final @Nullable String user;
    final @Nullable String password;

    private MailServer(BtObject url) {
        String scheme = url.textOr("scheme", "");
        String query = url.textOr("query", "");
        host = HostText.bare(url.textOr("host", ""));
        boolean isLocal = LOOPBACK.matcher(host).matches();
        if (!(scheme.equals("smtp") || scheme.equals("smtps"))
                || host.isEmpty()
                || url.textOr("path", "").length() > 1
                || !(url.getOrEmpty("fragment") instanceof Nil)) {
            throw malformed();
        } else if (!query.isEmpty() && !(query.equals(NO_STARTTLS) && isLocal && scheme.equals("smtp"))) {
            throw new Fault("BT_MAIL_URL's only option is ?" + NO_STARTTLS + ", for smtp:// on the loopback address");
        }
        if (scheme.equals("smtps")) {
            encryption = Encryption.FROM_THE_START;
        } else if (isLocal) {
            encryption = query.isEmpty() ? Encryption.STARTTLS_IF_OFFERED : Encryption.NONE;
        } else {
            encryption = Encryption.STARTTLS;
        }
        int usualPort = scheme.equals("smtps") ? SMTPS_PORT : isLocal ? RELAY_PORT : SUBMISSION_PORT;
        port = url.getOrEmpty("port") instanceof Long given ? given.intValue() : usualPort;
        String name = Percent.decode(url.textOr("username", ""));
        user = name.isEmpty() ? null : name;
        password = name.isEmpty() ? null : Percent.decode(url.textOr("password", ""));
    }

    static MailServer parse(String url) {
        try {
            return new MailServer(new ParsedUrl(url).toObject());
        } catch (Thrown noUrl) {
            throw malformed();
        }
    }

    private static Fault malformed() {
        return new Fault("BT_MAIL_URL must start with smtp:// or smtps:// and go on with user:password@host:port;"
                + " percent-encode any '/', '?', '#' or '%' in the password");
    }

    String address() {
        return HostText.withPort(host, port);
    }
}

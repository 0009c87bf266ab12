package dev.bt.spi;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A site's place in Redis.
 *
 * @param prefix the start of the names of its keys and channels
 */
public record RedisSite(URI url, String prefix) {
    private static final Setting REDIS_URL = Setting.secret("REDIS_URL");
    private static final Setting REDIS_NAME = Setting.text("REDIS_NAME", null);
    public static final List<Setting> SETTINGS = List.of(REDIS_URL, REDIS_NAME);

    private static final int DEFAULT_PORT = 6379;
    private static final String CLIENT = "/redis/clients/jedis/Jedis.class";

    /**
     * The place that the settings give, or null if the site has one node.
     *
     * @param contextPath names the site unless a setting does
     * @throws BadSetting if the URL is malformed, or the client's jar is missing
     */
    public static @Nullable RedisSite of(Settings settings, String contextPath) {
        String text = settings.text(REDIS_URL);
        if (text == null) {
            return null;
        }
        URI url = parse(text);
        if (RedisSite.class.getResource(CLIENT) == null) {
            throw new BadSetting(REDIS_URL.key() + " needs the jar redis.clients:jedis, with its dependencies");
        }
        String name = Objects.requireNonNullElse(settings.text(REDIS_NAME), contextPath.isEmpty() ? "/" : contextPath);
        // Channels belong to no database, so its number is part of the name.
        String database = url.getPath().length() > 1 ? url.getPath().substring(1) : "0";
        return new RedisSite(url, "bt:" + database + ":" + name + ":");
    }

    private static URI parse(String text) {
        BadSetting malformed = new BadSetting(
                REDIS_URL.key() + " must be like redis://user:password@host:6379/0, or begin with rediss:// for TLS");
        try {
            URI url = new URI(text);
            if (!text.matches("rediss?://[^/?#]+(/\\d{0,4})?") || url.getHost() == null) {
                throw malformed;
            }
            return url.getPort() > 0
                    ? url
                    : new URI(url.getScheme() + "://" + url.getRawAuthority() + ":" + DEFAULT_PORT + url.getPath());
        } catch (URISyntaxException e) {
            throw malformed;
        }
    }

    /** The server, without the password. */
    @Override
    public String toString() {
        return "Redis at " + url.getHost() + ":" + url.getPort();
    }
}

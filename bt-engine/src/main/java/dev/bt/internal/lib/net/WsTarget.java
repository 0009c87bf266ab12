package dev.bt.internal.lib.net;

import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Where a WebSocket client connects to, and the headers of its handshake. */
record WsTarget(URI url, Map<String, String> headers) {
    static WsTarget of(BtObject config) {
        Map<String, String> headers = new LinkedHashMap<>();
        Object given = config.getOrEmpty("headers");
        if (given instanceof BtObject object) {
            for (int i = 0; i < object.size(); i++) {
                String name = object.keyAt(i);
                String value = Values.text(object.valueAt(i));
                if (!name.matches("[\\w!#$%&'*+.^`|~-]+") || !value.matches("[\\t -~]*")) {
                    throw new Fault("the header '" + name + "' needs a plain name, and a value of printable ASCII");
                }
                headers.put(name, value);
            }
        } else if (!(given instanceof Nil)) {
            throw new Fault("a WebSocket's 'headers' must be an Object, found " + Values.typeName(given));
        }
        return new WsTarget(parse(Addresses.required(config, "url")), headers);
    }

    /** The message leaves the URL out, since it may hold a token. */
    private static URI parse(String text) {
        String need = "a WebSocket's 'url' must look like ws://host:port/path or wss://host/path";
        try {
            URI url = new URI(new URI(text).toASCIIString());
            if (url.getHost() == null
                    || !String.valueOf(url.getScheme()).matches("(?i)wss?")
                    || url.getPort() > 0xffff) {
                throw new Fault(need);
            } else if (url.getRawUserInfo() != null) {
                throw new Fault(need + "; put a password into an Authorization header");
            }
            return url;
        } catch (URISyntaxException e) {
            throw new Fault(need + ": " + e.getReason());
        }
    }
}

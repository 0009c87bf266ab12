package dev.bt.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.zaxxer.hikari.HikariDataSource;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;

/** What the JSP pages and the servlet share, written as a Java webapp would write it. */
public final class JavaSite {
    public record Item(int id, String name, int price) {}

    public static final int CONNECTIONS = 32;

    private static final JsonFactory JSON = new JsonFactory();

    private JavaSite() {}

    /** As large as BT's pool is by default, and with statements cached on the server likewise. */
    private static final class Database {
        static final HikariDataSource POOL = new HikariDataSource();

        static {
            String url = System.getenv("BT_DB_URL");
            POOL.setJdbcUrl(
                    url != null
                            ? url
                            : System.getenv("BT_MYSQL_URL")
                                    + "&useServerPrepStmts=true&cachePrepStmts=true&useLocalSessionState=true");
            POOL.setMaximumPoolSize(CONNECTIONS);
        }
    }

    private static final class Upstream {
        static final String URL = System.getenv("UPSTREAM");
        static final CloseableHttpClient CLIENT = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setMaxConnPerRoute(256)
                        .setMaxConnTotal(256)
                        .build())
                .build();
    }

    public static String escape(String text) {
        StringBuilder escaped = new StringBuilder(text.length() + 16);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                case '\'' -> escaped.append("&#39;");
                default -> escaped.append(c);
            }
        }
        return escaped.toString();
    }

    public static List<Item> items(int count) {
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            items.add(new Item(i, "Tom & <Jerry> " + i, i * 3));
        }
        return items;
    }

    public static String json(String user, List<Item> items) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("user", user);
            json.writeArrayFieldStart("items");
            for (Item item : items) {
                json.writeStartObject();
                json.writeNumberField("id", item.id());
                json.writeStringField("name", item.name());
                json.writeNumberField("price", item.price());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        return text.toString();
    }

    public static int countVisit(HttpSession session) {
        int visits = session.getAttribute("visits") instanceof Integer earlier ? earlier + 1 : 1;
        session.setAttribute("visits", visits);
        return visits;
    }

    public static List<Item> oneRow(String id) throws SQLException {
        return select("select id, name, price from item where id = ?", id);
    }

    public static List<Item> manyRows(String id) throws SQLException {
        return select("select id, name, price from item where id >= ? order by id limit 200", id);
    }

    public static void slowQuery() throws SQLException {
        try (Connection connection = Database.POOL.getConnection();
                PreparedStatement statement = connection.prepareStatement("select sleep(0.1)")) {
            statement.execute();
        }
    }

    private static List<Item> select(String sql, String id) throws SQLException {
        try (Connection connection = Database.POOL.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setLong(1, Long.parseLong(id));
            List<Item> items = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    items.add(new Item(rows.getInt(1), rows.getString(2), rows.getInt(3)));
                }
            }
            return items;
        }
    }

    public static String fetchRate() throws IOException {
        return Upstream.CLIENT.execute(new HttpGet(Upstream.URL), new BasicHttpClientResponseHandler());
    }
}

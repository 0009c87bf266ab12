package dev.bt.bench;

import static dev.bt.bench.JavaSite.escape;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.bench.JavaSite.Item;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The pages as a plain servlet, which hands each request to as many threads as BT has by default. */
final class AsyncPages extends HttpServlet {
    private static final long serialVersionUID = 1;

    private final transient Executor workers =
            Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        String path = request.getServletPath();
        AsyncContext async = request.startAsync();
        workers.execute(() -> {
            try {
                byte[] body = render(path, request).getBytes(UTF_8);
                response.setContentType(path.equals("/api") ? "application/json" : "text/html;charset=UTF-8");
                response.setContentLength(body.length);
                response.getOutputStream().write(body);
            } catch (IOException | SQLException e) {
                response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
            } finally {
                async.complete();
            }
        });
    }

    private static String render(String path, HttpServletRequest request) throws IOException, SQLException {
        return switch (path) {
            case "/hello" -> "Hello, " + escape(request.getParameter("name"));
            case "/page" -> table(JavaSite.items(200));
            case "/layout" -> layout("Offers for " + request.getParameter("name"), JavaSite.items(20));
            case "/api" -> JavaSite.json(request.getParameter("name"), JavaSite.items(50));
            case "/session" -> "Visit " + JavaSite.countVisit(request.getSession());
            case "/row" -> table(JavaSite.oneRow(request.getParameter("id")));
            case "/rows" -> table(JavaSite.manyRows(request.getParameter("id")));
            case "/outbound" -> "Rate: " + escape(JavaSite.fetchRate());
            default -> "No such page";
        };
    }

    private static String table(List<Item> rows) {
        StringBuilder html = new StringBuilder("<table>");
        for (Item row : rows) {
            html.append("<tr><td>").append(row.id());
            html.append("</td><td>").append(escape(row.name()));
            html.append("</td><td>").append(row.price()).append("</td></tr>");
        }
        return html.append("</table>").toString();
    }

    private static String layout(String title, List<Item> items) {
        StringBuilder html = new StringBuilder("<!doctype html>\n<title>").append(escape(title));
        html.append("</title>\n<nav><h1>").append(escape(title)).append("</h1>");
        for (String section : List.of("home", "offers", "cart", "help")) {
            html.append("<a href=\"/")
                    .append(section)
                    .append("\">")
                    .append(section)
                    .append("</a>");
        }
        html.append("</nav>\n<main>");
        for (Item item : items) {
            html.append("<article class=\"").append(item.price() > 30 ? "dear" : "cheap");
            html.append("\"><a href=\"/item?id=").append(item.id());
            html.append("\">").append(escape(item.name()));
            html.append("</a><b>").append(item.price()).append("</b></article>\n");
        }
        return html.append("</main>\n<footer>Prices include tax.</footer>\n").toString();
    }
}

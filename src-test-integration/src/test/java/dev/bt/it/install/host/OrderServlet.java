package dev.bt.it.install.host;

import com.fasterxml.jackson.core.JsonFactory;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;

/** Uses the host's own Jackson, reads its own bodies, and forwards to a view. */
@WebServlet("/orders/*")
public final class OrderServlet extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if ("/view".equals(request.getPathInfo())) {
            request.setAttribute("orders", List.of("tea", "cups"));
            request.getRequestDispatcher("/WEB-INF/views/orders.bt").forward(request, response);
        } else {
            response.getWriter().print("jackson " + new JsonFactory().version());
        }
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        request.getInputStream().transferTo(response.getOutputStream());
    }
}

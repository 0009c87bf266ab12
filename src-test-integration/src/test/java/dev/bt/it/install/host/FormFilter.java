package dev.bt.it.install.host;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebFilter;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Consumes the form by asking for a parameter, as a CSRF filter does. */
@WebFilter(urlPatterns = "/forms/*", asyncSupported = true)
public final class FormFilter extends HttpFilter {
    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        response.setHeader("X-Token", request.getParameter("token"));
        chain.doFilter(request, response);
    }
}

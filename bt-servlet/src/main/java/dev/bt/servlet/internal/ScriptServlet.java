package dev.bt.servlet.internal;

import jakarta.servlet.GenericServlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Runs scripts. It is a servlet so that it comes after every filter of the host, whatever their order. */
final class ScriptServlet extends GenericServlet {
    private static final long serialVersionUID = 1;

    private transient volatile @Nullable Webapp webapp;

    @Override
    public void service(ServletRequest request, ServletResponse response) throws IOException, ServletException {
        Webapp known = webapp;
        if (known == null) {
            known = Webapp.of(getServletContext());
            webapp = known;
        }
        known.dispatcher().serve((HttpServletRequest) request, (HttpServletResponse) response);
    }
}

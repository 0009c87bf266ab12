package dev.bt.servlet.internal.answer;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** An answer that switches its connection to another protocol. It holds nothing until it is performed. */
public interface Upgrade {
    /** Runs on the thread that the container has called the servlet on, after the headers have been set. */
    void perform(HttpServletRequest request, HttpServletResponse response) throws IOException;
}

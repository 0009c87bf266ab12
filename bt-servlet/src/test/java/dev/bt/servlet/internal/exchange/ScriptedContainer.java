package dev.bt.servlet.internal.exchange;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** One request in a container whose events a test orders, which no real one allows. It notes each late touch. */
final class ScriptedContainer {
    final AsyncContext async = standIn(AsyncContext.class);
    final HttpServletRequest request = standIn(HttpServletRequest.class);
    final HttpServletResponse response = standIn(HttpServletResponse.class);
    final ByteArrayOutputStream body = new ByteArrayOutputStream();
    final List<String> lateTouches = new CopyOnWriteArrayList<>();
    final AtomicInteger completions = new AtomicInteger();

    volatile int status = 200;
    volatile boolean isRecycled;
    volatile boolean isBroken;
    volatile WriteListener writeListener;

    /** The client takes this many writes before the test lets it take more. */
    final AtomicInteger writesWanted = new AtomicInteger();

    private final ServletOutputStream out = new ServletOutputStream() {
        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            touch("write");
            if (isBroken) {
                throw new IOException("Broken pipe");
            }
            writesWanted.decrementAndGet();
            body.write(bytes, from, count);
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public boolean isReady() {
            touch("isReady");
            return writesWanted.get() > 0;
        }

        /** It takes a container's locks, so it is called outside the monitor and may come late. */
        @Override
        public void setWriteListener(WriteListener listener) {
            refuseIfRecycled();
            writeListener = listener;
        }
    };

    private <T> T standIn(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> answer(method, arguments)));
    }

    private Object answer(Method method, Object[] arguments) {
        if (method.getName().equals("complete")) {
            completions.incrementAndGet();
            refuseIfRecycled();
            return null;
        }
        touch(method.getName());
        if (method.getName().equals("setStatus")) {
            status = (Integer) arguments[0];
        } else if (method.getName().equals("resetBuffer")) {
            body.reset();
        }
        return switch (method.getName()) {
            case "startAsync" -> async;
            case "getOutputStream" -> out;
            case "getMethod" -> "GET";
            case "getDispatcherType" -> DispatcherType.REQUEST;
            case "getHeaderNames", "getAttributeNames" -> Collections.emptyEnumeration();
            case "isCommitted" -> body.size() > 0;
            case "isSecure" -> false;
            case "getLocalPort", "getRemotePort", "getBufferSize" -> 8192;
            default -> null;
        };
    }

    private void touch(String what) {
        if (isRecycled || completions.get() > 0) {
            lateTouches.add(what);
        }
    }

    private void refuseIfRecycled() {
        if (isRecycled) {
            throw new IllegalStateException("The request has been recycled");
        }
    }
}

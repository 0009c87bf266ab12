<%@ page contentType="text/html;charset=UTF-8" import="dev.bt.bench.JavaSite" %>
Visit <%= JavaSite.countVisit(session) %>

<%@ page session="false" contentType="text/html;charset=UTF-8" import="dev.bt.bench.JavaSite" %>
Hello, <%= JavaSite.escape(request.getParameter("name")) %>

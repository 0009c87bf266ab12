<%@ page session="false" contentType="application/json;charset=UTF-8" import="dev.bt.bench.JavaSite" %>
<%= JavaSite.json(request.getParameter("name"), JavaSite.items(50)) %>

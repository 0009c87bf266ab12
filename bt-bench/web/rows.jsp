<%@ page session="false" contentType="text/html;charset=UTF-8" import="dev.bt.bench.JavaSite" %>
<% var rows = JavaSite.manyRows(request.getParameter("id")); %><%@ include file="_table.jspf" %>

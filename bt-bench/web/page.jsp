<%@ page session="false" contentType="text/html;charset=UTF-8" import="dev.bt.bench.JavaSite" %>
<% var rows = JavaSite.items(200); %><%@ include file="_table.jspf" %>

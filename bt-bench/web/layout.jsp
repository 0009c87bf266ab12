<%@ page session="false" contentType="text/html;charset=UTF-8" import="dev.bt.bench.JavaSite" %>
<% var title = "Offers for " + request.getParameter("name"); %>
<!doctype html>
<title><%= JavaSite.escape(title) %></title>
<%@ include file="_menu.jspf" %>
<main><% for (var item : JavaSite.items(20)) { %><%@ include file="_card.jspf" %><% } %></main>
<footer>Prices include tax.</footer>
